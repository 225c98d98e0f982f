"""Cosine against people's ratings of similarity, on STS-B and SICK (C.4)."""

from semgauge.studies.kit.claims import figure
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import spearman
from semgauge.studies.paper import author
from semgauge.studies.paper.corpora import SICK, STSB
from semgauge.studies.paper.pairs import pair_cosines, ratings

# The data, the printed correlation, and how many pairs the notebook draws.
SETS = {"STS-B": (STSB, "{0.89}", 300), "SICK": (SICK, "{0.78}", 500)}


def run(lab: Lab) -> Result:
    data = {name: lab.sample(lab.rows(dataset)) for name, (dataset, *_) in SETS.items()}
    model = lab.frame("default").model
    claims, rows = [], []
    for name, (_, printed, size) in SETS.items():
        cosines, scores = pair_cosines(data[name], model, lab.progress), ratings(data[name])
        drawn = author.sampled_rows(len(scores), size)
        whole, sampled = spearman(cosines, scores), spearman(cosines[drawn], scores[drawn])
        cause = f"The notebook scores a random {size} pairs, not all that the paper reports."
        claims.append(figure("C.4", f"Spearman on {name}", printed, whole, sampled, cause))
        rows.append([name, len(scores), whole, len(drawn), sampled])
    return Result(
        claims,
        [Table("Spearman", ["data", "pairs", "on all", "drawn", "on those"], rows)],
        ["These figures measure the embedding model. No part of the profile enters them."],
    )
