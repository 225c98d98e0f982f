"""The protocol's operations for the checksum."""

from collections.abc import Callable
from typing import Any

from semgauge.reference import checksum
from semgauge.reference.inputs import (
    LIMIT,
    Args,
    directions,
    finite,
    given_qualities,
    is_numbers,
    matrix,
    optional,
    read,
    require,
)
from semgauge.reference.vectors import Array

Result = dict[str, Any]


def within(low: float, high: float) -> Callable[[Any], float]:
    def number(value: Any) -> float:
        require(is_numbers([value]), "malformed")
        require(low <= finite(value) <= high, "out_of_range")
        return float(value)

    return number


fraction = within(0, 1)
cosine = within(-1, 1)


def count(value: Any) -> int:
    number = within(1, LIMIT)(value)
    require(number.is_integer(), "out_of_range")
    return int(number)


def scores(value: Any) -> Array:
    """(n,), cosines or probabilities."""
    row: Array = matrix([value])[0]
    require(abs(row).max() <= 1, "out_of_range")
    return row


def flags(value: Any, rows: Any) -> list[bool]:
    """One for each of the rows."""
    require(isinstance(value, list) and set(map(type, value)) <= {bool}, "malformed")
    require(value, "empty")
    require(isinstance(rows, list) and len(rows) == len(value), "dimension_mismatch")
    return list(value)


def statements(value: Any) -> list[checksum.Probabilities]:
    """Rows of three. There may be none."""
    require(isinstance(value, list), "malformed")
    require(all(is_numbers(row) and len(row) == 3 for row in value), "malformed")
    table = finite(value)
    require(((table >= 0) & (table <= 1)).all(), "out_of_range")
    return [checksum.Probabilities(*row) for row in value]


def layers_op(args: Args) -> Result:
    texts = dict.fromkeys(
        ("source", "summary", "corpus", "queries", "claims", "segments"), directions
    )
    numbers = {"k": count, "low": cosine, "high": cosine, "match": cosine}
    as_rows = {**args, "source": [args.get("source")], "summary": [args.get("summary")]}
    (u,), (v,), corpus, queries, claims, segments, k, low, high, match = read(
        as_rows, {**texts, **numbers}
    )
    require(low <= high, "out_of_range")
    before, after = (checksum.ranks(queries @ text, queries @ corpus.T) for text in (u, v))
    closest, cosines = checksum.nearest(claims, segments)
    return {
        "cosine": float(u @ v),
        "drift": checksum.drift_status(float(u @ v), low, high),
        "overlap": checksum.overlap(corpus @ u, corpus @ v, k),
        "ranks": before.tolist(),
        "rank_deltas": (after - before).tolist(),
        "nearest": closest,
        "claim_cosines": cosines.tolist(),
        "survived": [checksum.reaches(c, match) for c in cosines.tolist()],
    }


def gate_op(args: Args) -> Result:
    positives, negatives = read(args, {"positives": scores, "negatives": scores})
    return {
        **checksum.gate(positives, negatives)._asdict(),
        "band": checksum.band(positives, negatives),
    }


def salience_op(args: Args) -> Result:
    sentences = {"embeddings": directions, "words": given_qualities}
    x, words, opens, share = read(
        args, {**sentences, "opens": lambda v: flags(v, args.get("embeddings")), "share": fraction}
    )
    openers = [i for i in range(len(x)) if opens[i]]
    return {
        "centrality": checksum.centrality(x).tolist(),
        "salient": checksum.salient(x, words, openers, share),
    }


def verdicts_op(args: Args) -> Result:
    checked = {"sentences": optional(statements), "claims": optional(statements)}
    levels = dict.fromkeys(("threshold", "veto", "bar"), fraction)
    *texts, threshold, veto, bar, overlap = read(
        args, {**checked, **levels, "overlap": optional(fraction)}
    )
    sentences, claims = (
        None if text is None else [checksum.status(p, threshold, veto) for p in text]
        for text in texts
    )
    faithful, complete = checksum.all_supported(sentences), checksum.all_supported(claims)
    return {
        "sentences": sentences,
        "claims": claims,
        "faithful": faithful,
        "complete": complete,
        "usable_as_standin": checksum.usable(faithful, complete, overlap, bar),
    }


OPS: dict[str, Callable[[Args], Result]] = {
    "checksum_layers": layers_op,
    "checksum_gate": gate_op,
    "checksum_salience": salience_op,
    "checksum_verdicts": verdicts_op,
}
