"""The five novels, and the paper's chapters of them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.studies.kit.data import find
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure
from semgauge.studies.paper.notebook import GET_REPOSITORY
from semgauge.text.measuring.frame import Frame
from semgauge.text.reading.parsing import read_text

NOVELS = (
    "Pride and Prejudice",
    "Tale of Two Cities",
    "Moby Dick",
    "Frankenstein",
    "Sherlock Holmes",
)
MIN_CHAPTER = 2000  # characters
MIN_HEADINGS = 5
MIN_SEGMENTS = 3
AUTHOR_CUT = 150  # segments of a chapter

_START = re.compile(r"^\*\*\* START OF TH\w+ PROJECT GUTENBERG.*", re.I | re.M)
_END = re.compile(r"^\*\*\* END OF TH\w+ PROJECT GUTENBERG", re.I | re.M)
_HEADING = re.compile(r"^[ \t]*(book|chapter|letter)\s+[0-9cdilmvx]+\b", re.I | re.M)


@dataclass(frozen=True)
class Novel:
    title: str
    text: str
    chapters: list[str]


def without_licence(text: str) -> str:
    return _END.split(_START.split(text, maxsplit=1)[-1], maxsplit=1)[0].strip()


def _pieces(text: str) -> list[str]:
    """Runs of whole paragraphs, each closed as soon as it is as long as the shortest chapter."""
    runs: list[list[str]] = []
    size = MIN_CHAPTER
    for paragraph in filter(None, map(str.strip, text.split("\n\n"))):
        if size >= MIN_CHAPTER:
            runs.append([])
            size = 0
        runs[-1].append(paragraph)
        size += len(paragraph)
    return ["\n\n".join(run) for run in runs]


def chapters(text: str) -> list[str]:
    """From each heading to the next, less the short ones. A book without headings is cut up."""
    text = re.sub(r"\n\n+", "\n\n", text)
    starts = [heading.start() for heading in _HEADING.finditer(text)]
    if len(starts) < MIN_HEADINGS:
        return _pieces(text)
    spans = (text[start:end].strip() for start, end in pairwise([*starts, len(text)]))
    return [span for span in spans if len(span) >= MIN_CHAPTER]


def _novel(lab: Lab, title: str) -> Novel:
    file = title.replace(" ", "_") + ".txt"
    path = find(lab.data, f"gutenberg/{file}", f"gutenberg_cache/{file}")
    if path is None:
        raise lab.missing(f"gutenberg/{file}", GET_REPOSITORY)
    text = without_licence(read_text(path))
    if not (parts := chapters(text)):
        raise InputError(f"{path}: the file has no chapter of {MIN_CHAPTER} characters or more")
    lab.record("data", f"gutenberg/{file}", canonical_hash(text))
    return Novel(title, text, parts)


def novels(lab: Lab) -> list[Novel]:
    return [_novel(lab, title) for title in NOVELS]


def measured_chapters(lab: Lab, books: list[Novel], frame: Frame) -> dict[str, list[Measurement]]:
    """Each novel's chapters, uncut. As in the paper, one needs three segments to count."""
    chosen = lab.sample([(book.title, text) for book in books for text in book.chapters])
    found: dict[str, list[Measurement]] = {}
    measured = measure((text for _, text in chosen), frame, lab.progress)
    for (title, _), chapter in zip(chosen, measured, strict=True):
        if len(chapter.x) >= MIN_SEGMENTS:
            found.setdefault(title, []).append(chapter)
    if not found:
        raise InputError(f"{lab.data}: no chapter of the novels has {MIN_SEGMENTS} sentences")
    return found
