"""The standard on scipy and scikit-learn. It imports nothing of semgauge's.

semgauge check -- python examples/sklearn_implementation.py [--float32]
"""

import hashlib
import json
import sys
from itertools import combinations
from typing import Any

import numpy as np
import rfc8785
from scipy import linalg, special
from sklearn import config_context
from sklearn.covariance import ledoit_wolf
from threadpoolctl import threadpool_limits

FLOAT: Any = np.float32 if "--float32" in sys.argv else np.float64
COORDINATES = ("novelty", "breadth", "integration")
Json = dict[str, Any]
Array = Any


class Rejected(Exception):
    pass


def reject(code: str, faulty: Any) -> None:
    if faulty:
        raise Rejected(code)


def read(args: Json, *names: str) -> list[Any]:
    """IN-1 and VEC-1. Every argument is viewed as a table, and each code is tried on them all."""
    tables = {name: args.get(name) for name in names}
    for name in {"tau", "qualities", "profile"} & set(names):
        tables[name] = [[tables[name]]] if name == "tau" else [tables[name]]
    reject("malformed", any(not isinstance(table, list) for table in tables.values()))
    for name in {"profile", "reference"} & set(names):
        tables[name] = [isinstance(p, dict) and [*map(p.get, COORDINATES)] for p in tables[name]]
    rows = [row for table in tables.values() for row in table]
    reject("malformed", any(type(r) is not list or {*map(type, r)} - {int, float} for r in rows))
    reject("empty", not all(tables.values()) or not all(rows))
    reject("ragged", any(len({*map(len, table)}) > 1 for table in tables.values()))
    a = {name: np.array(table, dtype=FLOAT) for name, table in tables.items()}
    texts = [name for name in names if name not in ("tau", "qualities", "profile", "reference")]
    reject("non_finite", any(not np.isfinite(table).all() for table in a.values()))
    reject("dimension_mismatch", len({a[name].shape[1] for name in texts}) > 1)
    reject("dimension_mismatch", "qualities" in a and a["qualities"].size != len(a["embeddings"]))
    reject("zero_vector", any(not a[name].any(axis=1).all() for name in texts))
    reject("invalid_tau", "tau" in a and not 0 < args["tau"] < 1)
    reject("out_of_range", any(np.abs(a[n]).max() > 1e9 for n in a if n not in texts))
    reject("out_of_range", "qualities" in a and a["qualities"].min() < 1e-9)
    reject("small_reference", "reference" in a and len(a["reference"]) < 3)
    for name in texts:
        scaled = a[name] / np.abs(a[name]).max(axis=1, keepdims=True)
        a[name] = scaled / linalg.norm(scaled, axis=1, keepdims=True)
    return [a[n] if n in texts or n == "reference" else a[n][0] for n in names]


class Baseline:
    last: "Baseline | None" = None  # Callers repeat a baseline, and a 768 x 768 one is slow.

    def __init__(self, rows: Array) -> None:
        self.rows, self.mean = rows, rows.mean(axis=0)
        reject("singular_baseline", len(rows) == 1)
        with config_context(skip_parameter_validation=True):
            covariance, self.shrinkage = ledoit_wolf(rows)
        variances = linalg.eigvalsh(covariance)
        reject("singular_baseline", variances[-1] <= 1e-12 or variances[-1] > 1e10 * variances[0])
        if variances[-1] - variances[0] <= 100 * np.finfo(FLOAT).eps * variances[-1]:
            self.shrinkage = 1  # Where delta is 0, scikit-learn says 0 and BASE-2 says 1.
        self.factor = linalg.cholesky(covariance, lower=True)

    @classmethod
    def of(cls, rows: Array) -> "Baseline":
        if cls.last is None or not np.array_equal(cls.last.rows, rows):
            cls.last = cls(rows)
        return cls.last

    def length(self, v: Array) -> Array:
        return np.linalg.norm(linalg.solve_triangular(self.factor, v.T, lower=True), axis=0)


def linkage(x: Array, tau: Any = -2) -> tuple[list[list[int]], list[Any]]:
    """The clusters, and the levels of the merges made. scipy's linkage has another tie rule."""
    clusters, levels, mean = [[i] for i in range(len(x))], [], x @ x.T
    while len(clusters) > 1:
        upper = np.where(np.tri(len(mean), dtype=bool), -2, mean)
        if upper.max() <= tau:
            break
        levels.append(upper.max())
        i, j = np.argwhere(upper >= levels[-1] - 1e-9)[0]
        a, b = len(clusters[i]), len(clusters[j])
        mean[i] = mean[:, i] = (a * mean[i] + b * mean[j]) / (a + b)
        mean = np.delete(np.delete(mean, j, axis=0), j, axis=1)
        clusters[i] += clusters.pop(j)
    return clusters, levels


def structure(x: Array, tau: Any) -> Json:
    clusters, _ = linkage(x, tau)
    c = np.array([x[members].mean(axis=0) for members in clusters])
    c /= np.linalg.norm(c, axis=1, keepdims=True)
    m, cos = len(c), c @ c.T
    nearest = -np.sort(np.where(np.eye(m, dtype=bool), 2, -cos), axis=1)
    apart = 1 - cos[np.triu_indices(m, 1)]
    variances = linalg.svdvals(c - c.mean(axis=0)) ** 2
    quantum_of = {i: j for j, members in enumerate(clusters) for i in members}
    return {
        "labels": [quantum_of[i] for i in range(len(x))],
        "count": m,
        "centroids": c,
        "regime": ["sub_quantum", "single_quantum", "multi_quantum"][min(m, 3) - 1],
        "density": m / len(x),
        "saturated": m == len(x),
        "spectrum": None
        if m == 1
        else {"min": apart.min(), "mean": apart.mean(), "max": apart.max(), "gap": np.ptp(apart)},
        "effective_rank": np.exp(special.entr(variances / variances.sum()).sum()) if m > 1 else 1,
        "radial_spread": 1 - linalg.norm(c.mean(axis=0)) if m > 1 else 0,
        "integration_1nn": nearest[:, 0].mean() if m > 1 else 1,
        "integration_2nn": nearest[:, min(1, m - 2)].mean() if m > 1 else 1,
    }


def measure(x: Array, b: Array, tau: Any) -> Json:
    base, found = Baseline.of(b), structure(x, tau)
    return {
        "novelty": np.log1p(base.length(x.mean(axis=0) - base.mean)),
        "breadth": found["effective_rank"] * found["radial_spread"],
        "integration": found["integration_2nn"],
        "segments": len(x),
        "quanta": found["count"],
    }


def place(profile: Array, reference: Array) -> Json:
    minmax, rank = [], []
    for x, column in zip(profile, reference.T, strict=True):
        lo, hi = column.min(), column.max()
        minmax.append(
            1 if hi - lo <= 1e-5 else 0 if x - lo <= 1e-5 else min(1, (x - lo) / (hi - lo))
        )
        tied = np.abs(column - x) <= 1e-5
        position = np.sum(column[~tied] < x) + (tied.sum() + 1) / 2
        rank.append(0.05 + 0.95 * min(1, position / len(column)))
    mean = [(n**0.5 * b**3 * i) ** (1 / 4.5) for n, b, i in (minmax, rank)]
    return {
        "minmax_coordinates": minmax,
        "minmax": mean[0],
        "rank_coordinates": rank,
        "rank": mean[1],
    }


def report_on(g: Array, q: Array, chosen: list[int]) -> Json:
    volume = np.log(linalg.eigvalsh(g[np.ix_(chosen, chosen)])).sum()
    return {"selected": chosen, "volume": volume, "log_det": volume + 2 * np.log(q[chosen]).sum()}


def baseline(args: Json) -> Json:
    x, b = read(args, "embeddings", "baseline")
    base = Baseline.of(b)
    return {"mean": base.mean, "shrinkage": base.shrinkage, "distances": base.length(x - base.mean)}


def quanta(args: Json) -> Json:
    return structure(*read(args, "embeddings", "tau"))


def shared_quanta(args: Json) -> Json:
    x, y, tau = read(args, "first", "second", "tau")
    a, b, both = (len(linkage(rows, tau)[0]) for rows in (x, y, np.vstack([x, y])))
    return {"first": a, "second": b, "together": both, "shared": a + b - both}


def tau_curve(args: Json) -> Json:
    _, levels = linkage(*read(args, "embeddings"))
    steps = sorted(t for t in levels if 1e-4 < t < 1 - 1e-4)
    heights = [(j + 1) / len(steps) - t for j, t in enumerate(steps)]
    knees = [t for t, height in zip(steps, heights, strict=True) if height >= max(heights) - 1e-9]
    return {"levels": levels, "knee": min(knees, default=None)}


def profile(args: Json) -> Json:
    return measure(*read(args, "embeddings", "baseline", "tau"))


def sil(args: Json) -> Json:
    x, b = read(args, "embeddings", "baseline")
    displacement = linalg.norm(x.mean(axis=0) - b.mean(axis=0))
    rank = np.sum(linalg.svdvals(x - x.mean(axis=0)) > 1e-6)
    return {"displacement": displacement, "rank": rank, "sil": displacement * rank}


def scalars(args: Json) -> Json:
    return place(*read(args, "profile", "reference"))


def dpp(args: Json) -> Json:
    if args.get("qualities") is None:
        x, _ = read(args, "embeddings", "baseline")
        d = baseline(args)["distances"]
        q = np.exp((d - d.mean()) / d.std()) if d.std() > 1e-6 * max(1, d.mean()) else d * 0 + 1
    else:
        x, q = read(args, "embeddings", "qualities")
    g = np.maximum(0, x @ x.T)
    chosen = [int(np.argmax(2 * np.log(q) >= 2 * np.log(q).max() - 1e-9))]
    while True:
        factor = linalg.cholesky(g[np.ix_(chosen, chosen)], lower=True)
        pivots = 1 - np.sum(linalg.solve_triangular(factor, g[chosen], lower=True) ** 2, axis=0)
        candidates = [i for i in np.flatnonzero(pivots > 1e-9) if i not in chosen]
        gains = np.log(q[candidates] ** 2 * pivots[candidates])
        if not candidates or gains.max() <= 1e-9:
            return {"qualities": q, "kernel": np.outer(q, q) * g, **report_on(g, q, chosen)}
        chosen.append(candidates[np.argmax(gains >= gains.max() - 1e-9)])


def dpp_exhaustive(args: Json) -> Json:
    x, q = read(args, "embeddings", "qualities")
    reject("too_large", len(x) > 12)
    g = np.maximum(0, x @ x.T)
    subsets = [[*s] for size in range(1, len(x) + 1) for s in combinations(range(len(x)), size)]
    found = [report_on(g, q, s) for s in subsets if linalg.eigvalsh(g[np.ix_(s, s)])[0] > 1e-9]
    best = max(each["log_det"] for each in found)
    return next(each for each in found if each["log_det"] >= best - 1e-9)


def summary_loss(args: Json) -> Json:
    optional = [] if args.get("reference") is None else ["reference"]
    x, y, b, tau, *reference = read(args, "source", "summary", "baseline", "tau", *optional)
    source, summary, u, v = measure(x, b, tau), measure(y, b, tau), x.mean(axis=0), y.mean(axis=0)
    lengths = linalg.norm(u), linalg.norm(v)
    cos = u @ v / (lengths[0] * lengths[1]) if min(lengths) > 1e-6 else 0
    fall, lost, signature = None, None, "unclassified"
    if reference:
        s, t = (place([*map(p.get, COORDINATES)], *reference)["minmax"] for p in (source, summary))
        fall, lost = s - t, (s - t) / s if s else None
    if lost is not None:
        rules = {
            "faithful": -0.25 <= lost <= 0.25 and cos > 0.9,
            "partial": 0.25 < lost <= 0.75 and cos > 0.8,
            "lossy": lost > 0.75 and cos > 0.4,
            "off_topic": lost > 0.75 and cos < 0,
        }
        signature = next((name for name, holds in rules.items() if holds), signature)
    return {f"delta_{name}": source[name] - summary[name] for name in (*COORDINATES, "quanta")} | {
        "delta_scalar": fall,
        "relative_delta_scalar": lost,
        "direction": cos,
        "drift": Baseline.of(b).length(u - v),
        "signature": signature,
    }


def canonical_hash(args: Json) -> Json:
    reject("malformed", "value" not in args)
    try:
        form = rfc8785.dumps(json.loads(json.dumps(args["value"]), parse_int=float))
    except ValueError:
        raise Rejected("malformed") from None
    return {"hash": "sha256:" + hashlib.sha256(form).hexdigest()}


OPS = {
    op.__name__: op
    for op in (baseline, quanta, shared_quanta, tau_curve, profile, sil, scalars, dpp)
} | {"dpp_exhaustive": dpp_exhaustive, "summary_loss": summary_loss, "hash": canonical_hash}


def answer(op: str, args: Json) -> Json:
    if op == "hello":
        identity = {"name": "scikit-learn example", "version": "1", "precision": FLOAT.__name__}
        return {"result": identity | {"ops": list(OPS)}}
    if op not in OPS:
        return {"error": {"message": f"unknown op {op}"}}
    try:
        return {"result": OPS[op](args)}
    except Rejected as rejection:
        return {"rejected": {"code": str(rejection)}}


if __name__ == "__main__":
    threadpool_limits(1)  # Requests are small, and idle BLAS threads spin.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        reply = {"id": request["id"], **answer(request["op"], request["args"])}
        print(json.dumps(reply, default=lambda array: array.tolist()), flush=True)
