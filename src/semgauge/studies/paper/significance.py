"""How sure the 28 checks are. `draws` is (draws, checks): whether each check passed in each."""

from collections.abc import Mapping

import numpy as np
from scipy.stats import binom

from semgauge.reference.vectors import Array
from semgauge.studies.kit.measure import Measurement
from semgauge.studies.paper import author
from semgauge.studies.paper.passages import SEED, Outcomes, Passages

SHUFFLES = 9999


def binomial_p(draws: Outcomes) -> Array:
    """As printed. Each draw counts as a trial, so more draws give smaller p-values."""
    p: Array = binom.sf(draws.sum(axis=0) - 1, len(draws), 0.5)
    return p


def bootstrap_p(draws: Outcomes) -> Array:
    """The share of draws in which a check fails. More draws only make it more exact."""
    p: Array = (1 + np.sum(~draws, axis=0)) / (1 + len(draws))
    return p


def permutation_p(passages: Passages, scores: Mapping[str, float]) -> float:
    """The chance of passing as many checks if the scores were dealt to the passages at random.

    The passage is the unit here, and the checks that share one stay dependent.
    """
    names = sorted({name for check in passages.checks for name in check})
    values = np.tile([scores[name] for name in names], (SHUFFLES, 1))
    dealt = np.random.default_rng(SEED).permuted(values, axis=1)
    passed = passages.outcomes_of(names, dealt.T).sum(axis=0)
    return float((1 + np.sum(passed >= passages.outcomes(scores).sum())) / (1 + SHUFFLES))


def author_outcomes(passages: Passages, core: list[Measurement]) -> Outcomes:
    """S_rank's checks as the notebook does them: the 16 ranked against each other."""
    table = author.table(core, author.halved_integration)
    return passages.outcomes_of(passages.core, author.s_stretched_rank(table))
