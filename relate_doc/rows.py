"""The summary row, which generated corpora and users' corrupted texts have in common."""

import json
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]

# What each corruption of edition 1 does. One that omits leaves a summary that is still true.
CORRUPTIONS = {
    "number_dropped": "omits",
    "number_changed": "contradicts",
    "relation_reversed": "contradicts",
    "negation_inserted": "contradicts",
    "minority_entity_dropped": "omits",
    "temporal_value_shifted": "contradicts",
    "conclusion_changed": "contradicts",
    "topic_drift": "invents",
    "conclusion_lost": "omits",
    "entity_swapped": "contradicts",
    "unsupported_claim_added": "invents",
}
# The same for every corruption of any edition.
EFFECTS = CORRUPTIONS | {
    "status_changed": "contradicts",
    "correction_ignored": "contradicts",
    "attribution_swapped": "contradicts",
    "cause_invented": "contradicts",
    "limit_changed": "contradicts",
    "quantifier_changed": "contradicts",
    "unit_changed": "contradicts",
    "sign_flipped": "contradicts",
    "figure_miscalculated": "contradicts",
    "wrong_row": "contradicts",
    "wrong_heading": "contradicts",
}

_ENCODER = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":"))


def document_id(seed: int, index: int) -> str:
    return f"s{seed}-d{index:06d}"


def control_of(corruption: str) -> str:
    """The variant of the faithful edit that goes with a corruption."""
    return f"{corruption}_control"


def json_line(row: Row) -> bytes:
    """The bytes that a corpus stores and hashes."""
    return _ENCODER.encode(row).encode("ascii") + b"\n"


@dataclass(frozen=True)
class Edit:
    """Put `after` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    after: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.after + text[self.end :]

    def record(self, base: str) -> Row:
        return {
            "before": base[self.start : self.end],
            "after": self.after,
            "base_span": [self.start, self.end],
            "span": [self.start, self.start + len(self.after)],
        }


def edit_between(old: str, new: str, offset: int) -> Edit:
    """The run of whole words in which two sentences differ; `old` begins at `offset`."""
    olds, news = old.removesuffix(".").split(" "), new.removesuffix(".").split(" ")
    # Leaving one word on each side makes an insertion read as "is" to "is not", never "" to "not ".
    room = min(len(olds), len(news)) - 1
    head = next((i for i in range(room) if olds[i] != news[i]), room)
    tail = next((i for i in range(room - head) if olds[~i] != news[~i]), room - head)
    start = offset + sum(len(word) + 1 for word in olds[:head])
    before, after = (" ".join(words[head : len(words) - tail]) for words in (olds, news))
    if before.endswith(",") and after.endswith(","):
        before, after = before[:-1], after[:-1]
    return Edit(start, start + len(before), after)


def verdicts(corruption: str | None) -> Row:
    """Is all that the summary says true, and does it keep every claim of its base?"""
    return {
        "faithful": corruption is None or EFFECTS[corruption] == "omits",
        "complete": corruption in (None, "unsupported_claim_added"),
    }


def size_of_change(old: float, new: float) -> str:
    """The difficulty of noticing that one positive number has become another."""
    low, high = sorted((old, new))
    return "easy" if high >= 2 * low else "medium" if high >= 1.25 * low else "hard"
