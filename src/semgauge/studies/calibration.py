"""Whether a tau calibrated to the model does better than 0.70 (§11)."""

from dataclasses import dataclass

import numpy as np

from semgauge.reference.scalars import s_rank
from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.data import Row
from semgauge.studies.kit.lab import Lab, short_name
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.paper.corpora import SICK, STSB
from semgauge.studies.paper.pairs import pair_cosines, ratings
from semgauge.studies.paper.passages import SMALL_MODELS, Passages, own_passages
from semgauge.text.measuring.frame import DEFAULT_TAU
from semgauge.text.measuring.resolution import calibrated_tau, model_anisotropy

# The paper's three models spread their cosines alike. This one keeps nearly all above 0.7.
NARROW_MODEL = "intfloat/e5-small-v2"
SAME_MEANING = 4  # the least rating of a pair that one quantum should hold
SICK_STEP = 5  # every fifth pair
TAUS = np.arange(1, 1000) / 1000
RULES = ("fixed", "midpoint", "scaled", "fitted")
SLACK = 0.01


def balanced_accuracy(cosines: Array, scores: Array, tau: float) -> float:
    """Of 'merge above tau': the mean of the shares rightly merged and rightly kept apart."""
    same, merged = scores >= SAME_MEANING, cosines > tau
    if same.all() or not same.any():
        return np.nan
    return float(merged[same].mean() + (~merged[~same]).mean()) / 2


def fitted_tau(cosines: Array, scores: Array) -> float:
    return float(TAUS[np.argmax([balanced_accuracy(cosines, scores, tau) for tau in TAUS])])


@dataclass(frozen=True)
class Trial:
    model: str
    rule: str
    tau: float
    stsb: float
    sick: float
    checks: int
    density: float

    @property
    def accuracy(self) -> float:
        return (self.stsb + self.sick) / 2


def _trials(lab: Lab, passages: Passages, splits: list[list[Row]]) -> list[Trial]:
    model = passages.frame.model
    train, stsb, sick = ((pair_cosines(s, model, lab.progress), ratings(s)) for s in splits)
    taus = DEFAULT_TAU, (1 + model_anisotropy(model)) / 2, calibrated_tau(model), fitted_tau(*train)
    trials = []
    for rule, tau in zip(RULES, taus, strict=True):
        at_tau = passages.at(tau)
        trials.append(
            Trial(
                short_name(model.name),
                rule,
                tau,
                balanced_accuracy(*stsb, tau),
                balanced_accuracy(*sick, tau),
                int(at_tau.outcomes(at_tau.scores(s_rank)).sum()),
                float(np.mean([text.geometry.density for text in at_tau.pick(at_tau.core)])),
            )
        )
    return trials


def verdict(trials: list[Trial], rule: str) -> tuple[float, float, int, bool]:
    """Against the fixed tau: the mean and least gain in accuracy, checks gained, and who wins."""
    fixed, other = ([t for t in trials if t.rule == name] for name in ("fixed", rule))
    gains = np.array([b.accuracy - a.accuracy for a, b in zip(fixed, other, strict=True)])
    checks = sum(t.checks for t in other) - sum(t.checks for t in fixed)
    wins = gains.mean() > SLACK and gains.min() >= -SLACK and checks >= 0
    return float(gains.mean()), float(gains.min()), checks, bool(wins)


def run(lab: Lab) -> Result:
    stsb, sick = lab.sample(lab.rows(STSB)), lab.sample(lab.rows(SICK)[::SICK_STEP])
    if len(stsb) < 2:
        raise InputError(f"{STSB.file}: this study needs at least 2 pairs")
    models = dict.fromkeys((lab.model, *SMALL_MODELS, NARROW_MODEL))
    by_model = [own_passages(lab, model) for model in models]
    trials = [t for p in by_model for t in _trials(lab, p, [stsb[::2], stsb[1::2], sick])]
    verdicts = {rule: verdict(trials, rule) for rule in RULES[1:]}
    winners = [rule for rule, (*_, wins) in verdicts.items() if wins]
    return Result(
        [
            Claim(
                "§11",
                "A tau derived from the model's embedding space beats 0.70 across models",
                "left open",
                Finding(bool(winners), f"rules that do: {', '.join(winners) or 'none'}"),
            )
        ],
        [
            Table(
                "Each rule against 0.70",
                ["rule", "mean gain in accuracy", "least gain", "checks gained", "beats 0.70"],
                [[rule, *found] for rule, found in verdicts.items()],
                f"A rule wins if it gains over {SLACK} on average, loses no more than that with "
                "any model, and passes no fewer checks in all.",
            ),
            Table(
                "Held-out results",
                ["model", "rule", "tau", "STS-B", "SICK", "checks", "density"],
                [list(vars(trial).values()) for trial in trials],
                "Checks are S_rank's on our passages, and density is the mean of the 16.",
            ),
        ],
        [
            f"A good tau merges pairs of sentences that people rate {SAME_MEANING} or more out of "
            "5, and keeps other pairs apart. The figures are balanced accuracies at that, on the "
            "odd rows of STS-B and a sample of SICK, every fifth pair.",
            "With a the mean cosine of the baseline's sentences, 'midpoint' is the paper's "
            "a + (1 - a) / 2. 'Scaled' makes 1 - tau proportional to 1 - a, with 0.70 for the "
            "default model. 'Fitted' is the most accurate tau on the even rows of STS-B.",
        ],
    )
