"""Can a corruption be found without checking the summary against the source? And how varied is it?

    python benchmarks/relate_doc_shortcuts.py [--documents 1024] [--seed 11] [--no-classifier]

Half of the topics train the classifiers and the other half tests them. Every domain is on both
sides, which favours the classifier. An AUC below 0.5 is given as one minus itself,
since a cue that points the wrong way is a shortcut too.
"""

import argparse
import re
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from semgauge.relate_doc import CORRUPTIONS, generate_document
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.spelling import MONTHS, in_words

NUMBER_WORDS = {*map(in_words, range(100)), "hundred", "thousand", "million", *MONTHS}
NUMBER = rf"[$€£]?\d[\d,.-]*(?:%|st|nd|rd|th)?|\b(?:{'|'.join(sorted(NUMBER_WORDS))})\b"
NUMBERS = re.compile(rf"(?:{NUMBER})(?:(?:-| | and | point )(?:{NUMBER}))*")


def auc(positives: Any, negatives: Any) -> float:
    value = roc_auc_score([1] * len(positives) + [0] * len(negatives), [*positives, *negatives])
    return float(max(value, 1 - value))


def overlap(summary: str, vocabulary: set[str]) -> float:
    words = re.findall(r"\w+", summary.lower())
    return sum(word in vocabulary for word in words) / len(words)


def masked_sentences(document: Row) -> set[str]:
    names = re.compile("|".join(map(re.escape, sorted(document["entities"], key=len)[::-1])))
    sentences = re.split(r"(?<=\.) |\n+", names.sub("X", document["source"]))
    return {NUMBERS.sub("N", sentence) for sentence in sentences}


def variety(documents: list[Row]) -> None:
    sets = [masked_sentences(document) for document in documents]
    index = {sentence: i for i, sentence in enumerate(set().union(*sets))}
    cells = [(row, index[sentence]) for row, each in enumerate(sets) for sentence in each]
    held = csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    shared = (held @ held.T).toarray()
    sizes = shared.diagonal()
    jaccard = shared / (sizes[:, None] + sizes - shared) - np.eye(len(sets))
    print(f"{len(documents)} documents, masked: {len(index):,} distinct sentences;")
    print(f"the two most alike share {jaccard.max():.0%} of theirs (Jaccard)\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1024)
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("--no-classifier", action="store_true")
    options = parser.parse_args()
    entries = [generate_document(options.seed, i, edition=1) for i in range(options.documents)]
    variety([document for document, _ in entries[:1000]])

    rows = [
        (document["index"] // 64 % 2, row["variant"], row["summary"], vocabulary)
        for document, summaries in entries
        for vocabulary in [set(re.findall(r"\w+", document["source"].lower()))]
        for row in summaries
        if row["kind"] != "compression"
    ]
    held_out, variants, texts, vocabularies = (np.array(c, object) for c in zip(*rows, strict=True))
    held_out = held_out.astype(bool)
    control = np.isin(variants, ["close", "reworded"])
    lengths = np.array([len(text.split()) for text in texts])
    overlaps = np.array(list(map(overlap, texts, vocabularies)))

    print(f"{'':28}{'n-grams':>9}{'length':>9}{'overlap':>9}")
    for name, effect in CORRUPTIONS.items():
        corrupt = variants == name
        guessed = "-"
        if effect == "contradicts" and not options.no_classifier:
            guessed = f"{classifier_auc(texts, lengths, corrupt, control, held_out):.3f}"
        by_length = auc(lengths[corrupt], lengths[control])
        by_overlap = auc(overlaps[corrupt], overlaps[variants == "reworded"])
        print(f"{name:28}{guessed:>9}{by_length:9.3f}{by_overlap:9.3f}", flush=True)


def classifier_auc(texts: Any, lengths: Any, corrupt: Any, control: Any, held_out: Any) -> float:
    train, test = ((corrupt | control) & side for side in (~held_out, held_out))
    vectorisers = [
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), min_df=2, sublinear_tf=True),
    ]
    seen = hstack(
        [*(v.fit_transform(texts[train]) for v in vectorisers), lengths[train, None] / 300]
    )
    unseen = hstack([*(v.transform(texts[test]) for v in vectorisers), lengths[test, None] / 300])
    model = LogisticRegression(C=10, solver="liblinear").fit(seen.tocsr(), corrupt[train])
    scores = model.decision_function(unseen.tocsr())
    return auc(scores[corrupt[test]], scores[control[test]])


if __name__ == "__main__":
    main()
