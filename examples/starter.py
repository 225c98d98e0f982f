"""A start for your own implementation: `hello` and `profile`, on valid input, in numpy.

semgauge check --require profile -- python examples/starter.py
"""

import json
import sys

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float64]
HELLO = {"name": "starter", "version": "1", "precision": "float64", "ops": ["profile"]}


def unit(x: Rows) -> Rows:  # VEC-1
    x = x / np.abs(x).max(axis=1, keepdims=True)
    return np.asarray(x / np.linalg.norm(x, axis=1, keepdims=True))


def centroids(x: Rows, tau: float) -> Rows:  # QUA-1 to QUA-4
    sums, sizes = x.copy(), np.ones(len(x))
    while (means := np.triu(sums @ sums.T / np.outer(sizes, sizes), 1)).max() > tau:
        i, j = np.argwhere(means >= means.max() - 1e-9)[0]
        sums[i], sizes[i] = sums[i] + sums[j], sizes[i] + sizes[j]
        sums, sizes = np.delete(sums, j, axis=0), np.delete(sizes, j)
    return unit(sums)


def profile(embeddings: Rows, baseline: Rows, tau: float) -> dict[str, float]:
    x, b = unit(np.array(embeddings)), unit(np.array(baseline))
    y, v, c = b - b.mean(axis=0), x.mean(axis=0) - b.mean(axis=0), centroids(x, tau)
    sample = y.T @ y / len(y)  # BASE-2
    target = np.trace(sample) / len(v) * np.eye(len(v))
    delta = np.sum((sample - target) ** 2)
    beta = max(0, np.mean(np.sum(y**2, axis=1) ** 2) - np.sum(sample**2)) / len(y)
    s = beta / delta if beta < delta else 1
    novelty = np.log1p(np.sqrt(v @ np.linalg.solve((1 - s) * sample + s * target, v)))  # PRO-1
    variances = np.linalg.svdvals(c - c.mean(axis=0)) ** 2  # QUA-9
    p = variances[variances > 0] / variances.sum()
    breadth = np.exp(-np.sum(p * np.log(p))) * (1 - np.linalg.norm(c.mean(axis=0)))  # PRO-2
    integration = np.sort(c @ c.T)[:, -min(3, len(c))].mean()  # PRO-3, PRO-4; itself is last
    counts = {"segments": len(x), "quanta": len(c)}
    return {"novelty": novelty, "breadth": breadth, "integration": integration, **counts}


for line in sys.stdin.buffer:  # WIRE-1, WIRE-2
    request = json.loads(line)
    args = [request["args"].get(name) for name in ("embeddings", "baseline", "tau")]
    result = HELLO if request["op"] == "hello" else profile(*args)
    print(json.dumps({"id": request["id"], "result": result}), flush=True)
