"""The protocol's operations: JSON arguments in, a JSON result out, or `Rejected`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from semgauge.reference import dpp, profile, quanta, scalars, sil, tau_curve
from semgauge.reference.baseline import Baseline, distances, ledoit_wolf
from semgauge.reference.inputs import (
    Args,
    directions,
    given_qualities,
    one_profile,
    optional,
    read,
    reference_set,
    require,
    threshold,
)
from semgauge.reference.summary_loss import Measured, summary_loss
from semgauge.reference.vectors import Array, mean_row

Result = dict[str, Any]

MAX_EXHAUSTIVE = 12


def baseline_op(args: Args) -> Result:
    x, b = read(args, {"embeddings": directions, "baseline": directions})
    baseline = ledoit_wolf(b)
    return {
        "mean": baseline.mean.tolist(),
        "shrinkage": baseline.shrinkage,
        "distances": distances(x, baseline).tolist(),
    }


def quanta_op(args: Args) -> Result:
    x, tau = read(args, {"embeddings": directions, "tau": threshold})
    labels = quanta.labels(x, tau)
    c = quanta.centroids(x, labels)
    spectrum = quanta.spectrum(c)
    return {
        "labels": labels.tolist(),
        "count": len(c),
        "centroids": c.tolist(),
        "regime": quanta.regime(len(c)),
        "density": quanta.density(len(c), len(x)),
        "saturated": quanta.is_saturated(len(c), len(x)),
        "spectrum": spectrum and spectrum._asdict(),
        "effective_rank": profile.effective_rank(c),
        "radial_spread": profile.radial_spread(c),
        "integration_1nn": profile.integration_1nn(profile.neighbour_cosines(c)),
    }


def shared_quanta_op(args: Args) -> Result:
    x, y, tau = read(args, {"first": directions, "second": directions, "tau": threshold})
    first, second, together = (len(quanta.quanta(z, tau)) for z in (x, y, np.vstack([x, y])))
    shared = quanta.shared_quanta(first, second, together)
    return {"first": first, "second": second, "together": together, "shared": shared}


def tau_curve_op(args: Args) -> Result:
    (x,) = read(args, {"embeddings": directions})
    levels = tau_curve.levels(x)
    return {"levels": levels.tolist(), "knee": tau_curve.knee(levels)}


def measure(x: Array, baseline: Baseline, tau: float) -> Measured:
    c = quanta.quanta(x, tau)
    return Measured(profile.coordinates(x, c, baseline), mean_row(x), len(c))


def profile_op(args: Args) -> Result:
    x, b, tau = read(args, {"embeddings": directions, "baseline": directions, "tau": threshold})
    text = measure(x, ledoit_wolf(b), tau)
    return {**text.coordinates._asdict(), "segments": len(x), "quanta": text.quanta}


def sil_op(args: Args) -> Result:
    x, b = read(args, {"embeddings": directions, "baseline": directions})
    return {"displacement": sil.displacement(x, b), "rank": sil.rank(x), "sil": sil.sil(x, b)}


def scalars_op(args: Args) -> Result:
    p, reference = read(args, {"profile": one_profile, "reference": reference_set})
    return {
        "minmax_coordinates": scalars.minmax_coordinates(p, reference).tolist(),
        "minmax": scalars.s_minmax(p, reference),
        "rank_coordinates": scalars.rank_coordinates(p, reference).tolist(),
        "rank": scalars.s_rank(p, reference),
    }


def selection(g: Array, q: Array, subset: list[int]) -> Result:
    return {
        "selected": subset,
        "log_det": dpp.log_det(g, q, subset),
        "volume": dpp.volume(g, subset),
    }


def dpp_op(args: Args) -> Result:
    if args.get("qualities") is None:
        x, b = read(args, {"embeddings": directions, "baseline": directions})
        q = dpp.qualities(distances(x, ledoit_wolf(b)))
    else:
        x, q = read(args, {"embeddings": directions, "qualities": given_qualities})
    g = dpp.similarity(x)
    return {
        "qualities": q.tolist(),
        "kernel": dpp.kernel(g, q).tolist(),
        **selection(g, q, dpp.greedy_map(g, q)),
    }


def dpp_exhaustive_op(args: Args) -> Result:
    x, q = read(args, {"embeddings": directions, "qualities": given_qualities})
    require(len(x) <= MAX_EXHAUSTIVE, "too_large")
    g = dpp.similarity(x)
    return selection(g, q, dpp.exhaustive_map(g, q))


def summary_loss_op(args: Args) -> Result:
    texts = {"source": directions, "summary": directions, "baseline": directions}
    x, y, b, tau, reference = read(
        args, {**texts, "tau": threshold, "reference": optional(reference_set)}
    )
    baseline = ledoit_wolf(b)
    source, summary = measure(x, baseline, tau), measure(y, baseline, tau)
    return summary_loss(source, summary, baseline, reference)._asdict()


OPS: dict[str, Callable[[Args], Result]] = {
    "baseline": baseline_op,
    "quanta": quanta_op,
    "shared_quanta": shared_quanta_op,
    "tau_curve": tau_curve_op,
    "profile": profile_op,
    "sil": sil_op,
    "scalars": scalars_op,
    "dpp": dpp_op,
    "dpp_exhaustive": dpp_exhaustive_op,
    "summary_loss": summary_loss_op,
}
