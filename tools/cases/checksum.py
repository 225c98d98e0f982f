"""The checksum: each side of every threshold, ties, null verdicts and invalid input."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from cases.draft import BOTH, FLOAT64, Draft, Json, angles, axes, rejected, result

LAYERS = {
    "source": [1, 0],
    "summary": [0, 1],
    "corpus": [[1, 1], [-1, -1]],
    "queries": [[1, 0]],
    "claims": [[1, 0]],
    "segments": [[1, 0]],
    "k": 10,
    "low": 0.25,
    "high": 0.75,
    "match": 0.5,
}
GATE = {"positives": [0.75], "negatives": [0.25]}
SALIENCE = {"embeddings": axes(2, 0, 1), "words": [1, 1], "opens": [True, False], "share": 0.5}
VERDICTS = {"threshold": 0.5, "veto": 0.75, "bar": 0.625}
VALID: dict[str, Json] = {
    "layers": LAYERS,
    "gate": GATE,
    "salience": SALIENCE,
    "verdicts": VERDICTS,
}
YES, NO = [1, 0, 0], [0, 0, 0]


def case(name: str, op: str, args: Json, precisions: tuple[str, ...] = (), **fields: Any) -> Draft:
    return Draft(
        f"checksum/{name}",
        f"checksum_{op}",
        VALID[op] | args,
        result(**fields),
        precisions=precisions,
    )


def drift() -> Iterator[Draft]:
    for degrees, status in ((0, "held"), (41, "held"), (42, "ambiguous"), (75, "ambiguous"),
                            (76, "drifted"), (180, "drifted")):  # fmt: skip
        args = {"source": [7, 0], "summary": angles(degrees)[0]}
        cosine = math.cos(math.radians(degrees))
        yield case(f"drift-at-{degrees}", "layers", args, cosine=cosine, drift=status)
    for name, low, high, status, precisions in (
        ("at-high", -1, 0, "held", BOTH),
        ("at-low", 0, 1, "ambiguous", BOTH),
        ("in-a-band-of-no-width", 0, 0, "held", BOTH),
        ("at-the-allowance", -1, 1e-9, "held", FLOAT64),
        ("past-the-allowance", -1, 1.5e-9, "ambiguous", FLOAT64),
        ("at-the-allowance-of-low", 1e-9, 1, "ambiguous", FLOAT64),
        ("past-the-allowance-of-low", 1.5e-9, 1, "drifted", FLOAT64),
    ):
        yield case(f"drift-{name}", "layers", {"low": low, "high": high}, precisions, drift=status)


def neighbourhoods() -> Iterator[Draft]:
    """Rows 10 degrees apart: a summary turned by s rows has lost s of its source's neighbours."""
    corpus = angles(*range(0, 360, 10))
    for k, turn in product((1, 3, 10), (0, 1, 2, 10)):
        args = {
            "source": angles(2)[0],
            "summary": angles(2 + 10 * turn)[0],
            "corpus": corpus,
            "k": k,
        }
        yield case(f"overlap-{k}-turned-{turn}", "layers", args, overlap=max(0, k - turn) / k)
    for n, overlap in ((1, None), (2, 0), (3, 0), (4, 0.5), (5, 0.5), (6, 2 / 3)):
        ring = angles(*range(0, 10 * n, 10))
        turned = angles(6 if n < 4 else 12 if n < 6 else 17)[0]
        args = {"source": angles(-1)[0], "summary": turned, "corpus": ring, "k": 10**9}
        yield case(f"overlap-in-a-corpus-of-{n}", "layers", args, overlap=overlap)
    for name, row, overlap, precisions in (
        ("tie", [0, 1], 0, BOTH),
        ("near-tie", [5e-10, 1], 0, FLOAT64),
        ("no-tie", [2e-9, 1], 1, FLOAT64),
    ):
        args = {"corpus": [[0, -1], row], "k": 1}
        yield case(f"overlap-{name}", "layers", args, precisions, overlap=overlap)


def ranks() -> Iterator[Draft]:
    args = {"corpus": angles(20, 40, 60, 200), "queries": angles(0, 35, 48, 90, 185)}
    yield case("ranks", "layers", args, ranks=[1, 4, 4, 4, 5], rank_deltas=[3, 0, 0, -3, -3])
    for name, above, rank, precisions in (
        ("tie", 0, 1, BOTH),
        ("at-the-allowance", 1e-9, 1, FLOAT64),
        ("past-the-allowance", 1.5e-9, 2, FLOAT64),
    ):
        args = {"corpus": [[1, above]], "queries": [[0, 1]]}
        yield case(f"rank-{name}", "layers", args, precisions, ranks=[rank], rank_deltas=[1 - rank])


def claims() -> Iterator[Draft]:
    args: Json = {"claims": angles(0, 149, 151, 240), "segments": angles(90, 10, 300.5)}
    cosines = [math.cos(math.radians(degrees)) for degrees in (10, 59, 61, 60.5)]
    survived = [True, True, False, False]
    yield case(
        "claims", "layers", args, nearest=[1, 0, 0, 2], claim_cosines=cosines, survived=survived
    )
    args = {"segments": [[-1, 0], [0, -1], [0, 1]], "match": 0}
    yield case("claim-tied-at-match", "layers", args, BOTH, nearest=[1], survived=[True])
    args = {"segments": [[0, -1], [5e-10, 1]], "match": 1.2e-9}
    yield case("claim-nearly-tied", "layers", args, FLOAT64, nearest=[0], survived=[True])
    args = {"segments": [[-1, 0]], "match": -1}
    yield case("claim-opposed", "layers", args, BOTH, claim_cosines=[-1], survived=[True])


def gates() -> Iterator[Draft]:
    """Scores in 64ths, which every precision holds exactly."""
    for name, positives, negatives, threshold, far, frr in (
        ("apart", [48, 64], [-64, 16], 32, 0, 0),
        ("of-two", [8], [4], 6, 0, 0),
        ("reversed", [4], [8], 6, 1, 1),
        ("of-one-value", [8, 8], [8], 8, 1, 0),
        ("tie-to-the-lowest", [2, 6], [0, 4], 1, 1 / 2, 0),
        ("shared-value", [4, 8, 12], [0, 4], 6, 0, 1 / 3),
        ("worse-rate-not-sum", [2, 8, 12, 14, 16], [0, 4, 6, 10, 1], 7, 1 / 5, 1 / 5),
        ("balanced-not-fewest", [2, 3, 7, 8], [0, 4, 5, 6], 4.5, 1 / 2, 1 / 2),
        ("repeats-count", [2, 2, 2, 8], [0, 0, 0, 4], 1, 1 / 4, 0),
    ):
        args = {"positives": [p / 64 for p in positives], "negatives": [n / 64 for n in negatives]}
        yield case(f"gate-{name}", "gate", args, BOTH, threshold=threshold / 64, far=far, frr=frr)
    for p, q in ((1, 1), (19, 20), (20, 19), (21, 39), (40, 41), (59, 60)):
        args = {
            "positives": [(p - i) / 64 for i in range(p)],
            "negatives": [-i / 64 for i in range(q)],
        }
        yield case(f"band-{p}-{q}", "gate", args, BOTH, band=[-(q // 20) / 64, (1 + p // 20) / 64])
    args = {"positives": [0.25] * 2 + [0.5] * 18, "negatives": [0.75] * 2 + [0] * 18}
    yield case("band-with-repeats", "gate", args, BOTH, band=[0.25, 0.75])


def salience() -> Iterator[Draft]:
    """These five rows come in the order 2, 3, 1, 4, 0."""
    degrees = (-50, -10, 5, 15, 45)
    centrality = [sum(math.cos(math.radians(a - b)) for b in degrees) / 5 for a in degrees]
    order = sorted(range(5), key=lambda i: -centrality[i])
    for openers, tenths in product(((), (0,), (0, 4), (0, 1, 4), range(5)), (0, 3, 5, 7, 9)):
        listed = [i for i in order if i in openers]
        listed += [i for i in order if i not in openers] if len(openers) < 3 else []
        args = {
            "embeddings": angles(*degrees),
            "words": [4] * 5,
            "opens": [i in openers for i in range(5)],
            "share": tenths / 10,
        }
        name, chosen = f"salient-{len(openers)}-openers-{tenths}", listed[: max(1, tenths // 2)]
        yield case(name, "salience", args, centrality=centrality, salient=sorted(chosen))
    level = {"embeddings": axes(4, 0, 1, 2, 3), "opens": [False] * 4}
    for name, words, share, chosen, precisions in (
        ("ties-at-the-budget", [1, 1, 1, 1], 0.5, [0, 1], BOTH),
        ("everything", [1, 1, 1, 1], 1, [0, 1, 2, 3], BOTH),
        ("stops-at-the-first-too-long", [1, 5, 1, 1], 0.5, [0], BOTH),
        ("by-words", [1, 1, 1, 13], 0.25, [0, 1, 2], BOTH),
        ("rounded-budget", [14, 15, 1, 70], 0.29, [0, 1], FLOAT64),
        ("past-the-allowance", [1, 1, 1, 1], 0.5 - 4e-10, [0], FLOAT64),
    ):
        args = level | {"words": words, "share": share}
        yield case(f"salient-{name}", "salience", args, precisions, salient=chosen)


def verdicts() -> Iterator[Draft]:
    for name, entry, status in (
        ("direct-at-threshold", [0.5, 0, 1], "supported"),
        ("direct-below", [0.4999, 0, 0], "unverified"),
        ("joined-at-threshold", [0, 0.5, 0], "supported"),
        ("joined-below", [0, 0.4999, 0], "unverified"),
        ("joined-at-veto", [0, 1, 0.75], "supported"),
        ("joined-vetoed", [0, 1, 0.7501], "contradicted"),
        ("at-veto", [0, 0, 0.75], "unverified"),
        ("above-veto", [0, 0, 1], "contradicted"),
        ("not-summed", [0.375, 0.375, 0], "unverified"),
    ):
        holds = status == "supported"
        for argument, verdict in (("sentences", "faithful"), ("claims", "complete")):
            expected = {argument: ["supported", status, "supported"], verdict: holds}
            yield case(
                f"{argument}-{name}", "verdicts", {argument: [YES, entry, YES]}, BOTH, **expected
            )
    texts = {
        "true": ([YES], True),
        "false": ([NO], False),
        "none": ([], False),
        "off": (None, None),
    }
    overlaps = {
        "at": (0.625, True),
        "below": (0.6249, False),
        "zero": (0, False),
        "off": (None, None),
    }
    for first, second, third in product(texts, texts, overlaps):
        (sentences, faithful), (claimed, complete) = texts[first], texts[second]
        overlap, clears = overlaps[third]
        usable = min(faithful, complete, clears, key=[False, None, True].index)
        yield case(
            f"usable-{first}-{second}-{third}",
            "verdicts",
            {"sentences": sentences, "claims": claimed, "overlap": overlap},
            BOTH,
            faithful=faithful,
            complete=complete,
            usable_as_standin=usable,
        )
    for level in (0, 1):
        levels = dict.fromkeys(("threshold", "veto", "bar", "overlap"), level)
        args = {**levels, "sentences": [[level] * 3], "claims": [[level] * 3]}
        yield case(f"levels-of-{level}", "verdicts", args, BOTH, usable_as_standin=True)
    yield Draft(
        "erratum/16a",
        "checksum_verdicts",
        VERDICTS | {"overlap": 1},
        result(sentences=None, claims=None, faithful=None, complete=None, usable_as_standin=None),
        requirement="SUM-10",
        source="definition",
    )


def faults() -> Iterator[tuple[str, str, Json, str]]:
    for op, valid in VALID.items():
        for name in valid:
            yield op, f"no-{name}", {name: None}, "malformed"
            yield op, f"{name}-boolean", {name: True}, "malformed"
            if isinstance(valid[name], list):
                yield op, f"{name}-empty", {name: []}, "empty"
    for name in ("source", "summary", "corpus", "queries", "claims", "segments"):
        for fault, row, code in (
            ("zero", [0, 0], "zero_vector"),
            ("wide", [1, 0, 0], "dimension_mismatch"),
        ):
            yield (
                "layers",
                f"{name}-{fault}",
                {name: row if name[:2] in ("so", "su") else [row]},
                code,
            )
    yield "layers", "source-as-rows", {"source": [[1, 0]]}, "malformed"
    yield "layers", "corpus-ragged", {"corpus": [[1, 0], [1]]}, "ragged"
    yield "layers", "band-reversed", {"low": 0.75, "high": 0.25}, "out_of_range"
    yield "layers", "zero-before-range", {"k": 0, "summary": [0, 0]}, "zero_vector"
    yield "salience", "opens-number", {"opens": [1, 0]}, "malformed"
    yield "salience", "opens-short", {"opens": [True]}, "dimension_mismatch"
    yield (
        "salience",
        "opens-before-zero",
        {"opens": [True], "embeddings": [[0], [1]]},
        "dimension_mismatch",
    )
    yield "salience", "words-long", {"words": [1, 1, 1]}, "dimension_mismatch"
    yield "verdicts", "overlap-string", {"overlap": "1"}, "malformed"
    for name in ("sentences", "claims"):
        wrong = {
            "object": {},
            "flat": YES,
            "two": [[1, 0]],
            "four": [[*YES, 0]],
            "boolean": [[True, 0, 0]],
        }
        for fault, value in wrong.items():
            yield "verdicts", f"{name}-{fault}", {name: value}, "malformed"
    outside: dict[str, Json] = {
        "layers": {"k": (0, 1.5, 2e9), "low": (-1.5,), "high": (1.5,), "match": (-1.5, 1.5)},
        "gate": dict.fromkeys(GATE, ([0, -1.5], [0, 1.5])),
        "salience": {"share": (-0.5, 1.5), "words": ([0, 1], [1, 2e9])},
        "verdicts": {
            **dict.fromkeys((*VERDICTS, "overlap"), (-0.5, 1.5)),
            **dict.fromkeys(("sentences", "claims"), ([[0, -0.5, 0]], [YES, [0, 0, 1.5]])),
        },
    }
    for op, arguments in outside.items():
        for name, values in arguments.items():
            for n, value in enumerate(values, 1):
                yield op, f"{name}-outside-{n}", {name: value}, "out_of_range"


def drafts() -> Iterator[Draft]:
    for family in (drift, neighbourhoods, ranks, claims, gates, salience, verdicts):
        yield from family()
    for op, name, fault, code in faults():
        args = {key: value for key, value in (VALID[op] | fault).items() if value is not None}
        yield Draft(
            f"checksum/invalid-{op}-{name}",
            f"checksum_{op}",
            args,
            rejected(code),
            requirement="SUM-11",
            precisions=BOTH,
            source="definition",
        )
