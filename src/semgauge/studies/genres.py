"""The profiles of seven genres (Table 1, C.4)."""

from contextlib import suppress

import numpy as np

from semgauge.reference.profile import Coordinates
from semgauge.reference.vectors import Array
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.data import MissingData
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, coordinate_table, measure, measure_segmented
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.paper import author
from semgauge.studies.paper.corpora import ARXIV, EURLEX
from semgauge.studies.paper.passages import paper_passages, paper_rows

CORPORA = {"arXiv abstracts": ARXIV, "EUR-Lex": EURLEX}
DOCUMENTS = 50
AUTHOR_CHARACTERS = 5000

# Novelty, breadth and integration; then segments and density, where they are printed.
PRINTED = {
    "multi-idea passages": ("{3.2}, {1.5}, {0.20}", "{5}, {1.00}"),
    "encyclopaedic passages": ("{3.1}, {1.4}, {0.23}", "{5}, {1.00}"),
    "arXiv abstracts": ("{3.4}, {1.0}, {0.50}", "{5.9}, {0.85}"),
    "EUR-Lex": ("{3.2}, {2.3}, {0.52}", "{12.7}, {0.74}"),
    "poetry": ("{3.3}, {0.3}, {0.58}", "{3}"),
    "dialogue": ("{2.9}, {2.7}, {0.24}", "{6}"),
    "code comments": ("{3.2}, {1.4}, {0.16}", "{5}"),
}
_UNSOURCED = "No cell of the notebook gives this. Its own values for these texts are ours."
CAUSES = {
    "multi-idea passages": _UNSOURCED,
    "encyclopaedic passages": _UNSOURCED,
    "dialogue": "The notebook's ridge on breadth.",
    "poetry": "Two poems have two quanta, for which the notebook takes (1 + cosine) / 2.",
}
VARIANTS = "The notebook's ridge on breadth, its rule for two quanta, and how it cuts sentences."
ABSENT = "The corpus is not in the data folder; --download fetches it."


def _sizes(texts: list[Measurement]) -> Array:
    segments, quanta = np.mean([(len(t.x), t.geometry.quanta) for t in texts], axis=0)
    return np.array([segments, quanta / segments])


def _claims(genre: str, texts: list[Measurement], cut: list[Measurement]) -> list[Claim]:
    profile, size = PRINTED[genre]
    slots = size.count("{")
    titles = (
        f"Novelty, breadth and integration of {genre}",
        f"Mean {'segments and density' if slots == 2 else 'segments'} of {genre}",
    )
    if not texts:
        return [
            figure("C.4", *pair, None, cause=ABSENT)
            for pair in zip(titles, PRINTED[genre], strict=True)
        ]
    return [
        figure(
            "C.4",
            titles[0],
            profile,
            coordinate_table(texts).mean(axis=0),
            author.table(cut, author.halved_integration).mean(axis=0),
            CAUSES.get(genre, VARIANTS),
        ),
        figure(
            "C.4",
            titles[1],
            size,
            _sizes(texts)[:slots],
            None if cut is texts else _sizes(cut)[:slots],
            VARIANTS if genre in CORPORA else "No cell of the notebook gives it. See the table.",
        ),
    ]


def _legal_claim(genres: dict[str, list[Measurement]]) -> Claim:
    breadths = {g: coordinate_table(texts)[:, 1].mean() for g, texts in genres.items()}
    broadest = max(breadths, key=breadths.__getitem__)
    found = Finding(broadest == "EUR-Lex", broadest) if "EUR-Lex" in genres else None
    cause = "The paper's own table has dialogue broader than EUR-Lex, 2.7 against 2.3."
    return Claim("C.4", "The broadest genre", "EUR-Lex", found, cause=cause)


def run(lab: Lab) -> Result:
    rows, paper = paper_rows(lab, "genres"), paper_passages(lab)
    genres = {
        "multi-idea passages": paper.pick(paper.of_kind("multi")),
        "encyclopaedic passages": paper.pick(paper.of_kind("encyclopaedia")),
    }
    texts = measure((row["text"] for row in rows), paper.frame, lab.progress)
    for row, text in zip(rows, texts, strict=True):
        genres.setdefault(row["genre"].replace("_", " "), []).append(text)
    cut = dict(genres)
    for genre, dataset in CORPORA.items():
        with suppress(MissingData):
            documents = [row["text"] for row in lab.sample(lab.rows(dataset)[:DOCUMENTS])]
            # These corpora are in lower case, which the paper's rule for sentences cannot split.
            frame = lab.frame("corpora", baseline=paper.frame.baseline, reference=None)
            genres[genre] = measure(documents, frame, lab.progress)
            loose = [author.loose_sentences(text[:AUTHOR_CHARACTERS]) for text in documents]
            cut[genre] = measure_segmented([s for s in loose if s], frame, lab.progress)
    return Result(
        [
            *(claim for g in PRINTED for claim in _claims(g, genres.get(g, []), cut.get(g, []))),
            _legal_claim(genres),
        ],
        [
            Table(
                "Means by the spec",
                ["genre", "texts", *Coordinates._fields, "segments", "density"],
                [
                    [g, len(t), *coordinate_table(t).mean(axis=0), *_sizes(t)]
                    for g, t in genres.items()
                ],
                digits=2,
            )
        ],
    )
