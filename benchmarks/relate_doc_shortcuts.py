"""Can a false summary of edition 2 be found without its source?

    python benchmarks/relate_doc_shortcuts.py [--documents 1440] [--seed 11]

Each figure is the AUC of a linear SVM for one variant, on held-out documents. Every domain
and form is on both sides, which favours the classifier. An AUC below 0.5 is given as one minus
itself, since a cue that points the wrong way is a shortcut too.

    twin      words, characters and length of the summary, against the variant's own controls
    any       the same, against faithful rows of every variant and document
    sentence  the same for the edited sentence alone, with its place, against the controls
    id        the characters of the id that `pairs` prints, and the row's place in that output
"""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC
from twins import edited_sentence, twins

from semgauge.relate_doc import generate_corpus, generate_document, read_pairs
from semgauge.relate_doc.rows import Row

HASHER = FeatureHasher(2**18, input_type="string", alternate_sign=False)


def held_out(row: Row) -> bool:
    """Each run of 48 documents has every domain in every form."""
    return int(row["document_id"].partition("-d")[2]) // 48 % 2 == 1


def two_sided(labels: Any, scores: Any) -> float:
    value = roc_auc_score(labels, scores)
    return float(max(value, 1 - value))


def grams(text: str) -> list[str]:
    words = re.findall(r"\w+|\S", text.lower())
    return [
        *(f"w {' '.join(words[i : i + n])}" for n in (1, 2, 3) for i in range(len(words) - n + 1)),
        *(text[i : i + n] for n in (2, 4) for i in range(len(text) - n + 1)),
    ]


def sized(text: str) -> list[str]:
    """Lengths as steps, from which a linear model can build any curve."""
    return [
        *(f"words>{n}" for n in range(0, len(text.split()), 2)),
        *(f"characters>{n}" for n in range(0, len(text), 10)),
    ]


def whole(row: Row) -> list[str]:
    return [*grams(row["summary"]), *sized(row["summary"])]


def sentence(row: Row) -> list[str]:
    text = "".join(edited_sentence(row))
    place = row["summary"].index(text) / len(row["summary"])
    return [*grams(text), *sized(text), f"place={int(10 * place)}"]


def classifier_auc(examples: list[tuple[Row, list[str]]]) -> float:
    matrix = TfidfTransformer(sublinear_tf=True).fit_transform(
        HASHER.transform(features for _, features in examples)
    )
    test = np.array([held_out(row) for row, _ in examples])
    false = np.array([not row["faithful"] for row, _ in examples])
    model = LinearSVC(random_state=0).fit(matrix[~test], false[~test])
    return two_sided(false[test], model.decision_function(matrix[test]))


def as_printed(seed: int, documents: int) -> dict[tuple[str, str], list[str]]:
    """The features of each source and summary's id and place in the output of `pairs`."""
    places: Counter[str] = Counter()
    features = {}
    with tempfile.TemporaryDirectory() as folder:
        generate_corpus(folder, documents, seed, edition=2, formats=["jsonl"])
        for pair in read_pairs(folder):
            places[pair["source"]] += 1
            place = f"row={places[pair['source']]}"
            features[pair["source"], pair["summary"]] = [*grams(pair["id"]), *[place] * 9]
    return features


def openers(seed: int, edition: int) -> None:
    """Does a claim's place in the source tell that it is salient?"""
    claims = [
        (claim["salient"], document["source"], claim["span"][0])
        for index in range(192)
        for document in generate_document(seed, index, edition=edition)[:1]
        for claim in document["claims"]
    ]
    salient = [each for each, _, _ in claims]
    # It opens a paragraph, an item, a row or a turn if no sentence ends before it on its line.
    opens = [not re.search(r"[.?] ", text[:at].rpartition("\n")[2]) for _, text, at in claims]
    places = [at / len(text) for _, text, at in claims]
    print(
        f"edition {edition}, salience: AUC {two_sided(salient, opens):.3f} from opening a line,"
        f" {two_sided(salient, places):.3f} from the place in the source"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1440)
    parser.add_argument("--seed", type=int, default=11)
    options = parser.parse_args()
    for edition in (1, 2):
        openers(options.seed, edition)
    printed, sources = as_printed(options.seed, options.documents), {}
    variants: dict[str, list[Row]] = defaultdict(list)
    for document, *pair in twins(options.seed, options.documents):
        variants[pair[0]["variant"]] += pair
        sources[document["id"]] = document["source"]
    faithful = [row for rows in variants.values() for row in rows[1::2]]
    dice = random.Random(options.seed)

    print(f"{'':26}{'rows':>6}{'twin':>9}{'any':>9}{'sentence':>9}{'id':>9}")
    for name, rows in variants.items():
        own = [(row, whole(row)) for row in rows]
        others = [(row, whole(row)) for row in dice.sample(faithful, len(rows) // 2)]
        tests = (
            own,
            own[::2] + others,
            [(row, sentence(row)) for row in rows],
            [(row, printed[sources[row["document_id"]], row["summary"]]) for row in rows],
        )
        aucs = "".join(f"{classifier_auc(examples):9.3f}" for examples in tests)
        print(f"{name:26}{len(rows) // 2:6}{aucs}", flush=True)


if __name__ == "__main__":
    main()
