"""Does an index plan hold on queries that it has not seen, and does it beat random replacement?

    python benchmarks/index_plan.py [--model M] [--documents N] [--seed S]

Each RELATE-DOC document gets one of its summaries at random, so that some are good and some poor.
Half of the queries make the plan and the rest test it, over many such halvings. Random replacement
is helped: it sees the test queries, and stops at the last step that keeps their loss in bounds.
"""

import argparse

import numpy as np

from semgauge.summaries import plan_vectors
from semgauge.summaries.planning.plans import Index, loss_curve
from semgauge.summaries.records import samples
from semgauge.text import embed
from semgauge.text.models.loading import resolve_model

VARIANTS = (
    "close",
    "reworded",
    "compression_50",
    "compression_25",
    "compression_10",
    "compression_05",
)
LOSSES, TRIALS, K = (0.01, 0.02, 0.05, 0.1), 40, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="all-MiniLM-L6-v2")
    parser.add_argument("--documents", type=int, default=400)
    parser.add_argument("--seed", type=int, default=23)
    options = parser.parse_args()
    rng, model = np.random.default_rng(0), resolve_model(options.model)
    sample = samples.documents(options.documents, seed=options.seed, words=500)
    texts = [
        (document["source"], {row["variant"]: row["summary"] for row in rows}[rng.choice(VARIANTS)])
        for document, rows in sample
    ]
    sources, summaries = (embed(column, model) for column in zip(*texts, strict=True))
    sizes = np.array([[len(text.encode()) for text in pair] for pair in texts])
    asked = [(n, query["text"]) for n, (d, _) in enumerate(sample) for query in d["queries"]]
    queries, relevant = embed([text for _, text in asked], model), np.array([[n] for n, _ in asked])
    share = (sizes[:, 0] - sizes[:, 1]) / sizes[:, 0].sum()
    found = np.zeros((len(LOSSES), TRIALS, 4))
    for trial in range(TRIALS):
        seen, unseen = np.array_split(rng.permutation(len(asked)), 2)
        test = Index(sources, summaries, queries[unseen], relevant[unseen].tolist())
        chance = rng.permutation(len(sample))
        by_chance, _ = loss_curve(test, chance, K)
        saved = np.append(0, np.cumsum(share[chance]))
        for row, allowed in zip(found, LOSSES, strict=True):
            plan = plan_vectors(
                sources,
                summaries,
                queries[seen],
                allowed,
                relevant=relevant[seen].tolist(),
                sizes=sizes,
            )
            recall, _ = loss_curve(test, np.array(plan["replace"], dtype=int), K)
            loss = recall[0] - recall[-1]
            rivals = (
                saved[by_chance[0] - by_chance <= max(0, limit)].max() for limit in (loss, allowed)
            )
            row[trial] = [loss, plan["space"]["share"], *rivals]
    print(f"{len(sample)} documents, {len(asked)} queries, Recall@{K} {by_chance[0]:.3f}")
    for row, allowed in zip(found, LOSSES, strict=True):
        print(
            f"asked {allowed}: held in {(row[:, 0] <= allowed).sum()} of {TRIALS};",
            "mean loss {:.3f}; saved {:.1%}; random at the same loss {:.1%},"
            " at the loss asked {:.1%}".format(*row.mean(axis=0)),
        )


if __name__ == "__main__":
    main()
