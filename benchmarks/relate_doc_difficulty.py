"""How well an NLI model tells each kind of false sentence from its faithful twin.

    python benchmarks/relate_doc_difficulty.py [--seed 5] [--pairs 40] [--write]

A kind is a variant with a reading. The model is handed the evidence of both twins, so the figure is
the difficulty of judging and not of finding. `--write` stores the table from which the generator
takes its tiers. That changes the edition's bytes, so it is for an edition that is not released.
"""

import argparse
import json
from collections import defaultdict

from sklearn.metrics import roc_auc_score
from twins import edited_sentence, evidence, twins

from semgauge.relate_doc.edition2.difficulty import TABLE, difficulty
from semgauge.text.models.judges.nli import infer, resolve_nli

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
# Enough for the rarest kind to have 40 pairs.
DOCUMENTS = 1200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--pairs", type=int, default=40, help="of each kind")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    kinds: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for document, false, control in twins(options.seed, DOCUMENTS):
        # In prose a sentence may hold a second claim, which the evidence does not cover.
        if false["corruption"]["base_id"].endswith("bullets"):
            premise = evidence(document, false, control)
            kinds[false["variant"], false["reading"]] += [
                (premise, "".join(edited_sentence(row))) for row in (false, control)
            ]
    table: dict[str, dict[str, float]] = defaultdict(dict)
    tiers: dict[str, list[float]] = defaultdict(list)
    for (variant, reading), pairs in sorted(kinds.items()):
        support = infer(pairs[: 2 * options.pairs], resolve_nli(MODEL))[:, 0]
        auc = roc_auc_score([0, 1] * (len(support) // 2), support)
        table[variant][reading] = round(float(auc), 3)
        tiers[tier := difficulty(variant, reading)].extend(support)
        print(f"{variant:26}{reading:13}{len(support) // 2:4} pairs  AUC {auc:.2f}  {tier}")
    for tier, scores in tiers.items():
        print(f"{tier}: AUC {roc_auc_score([0, 1] * (len(scores) // 2), scores):.2f}")
    if options.write:
        measured = {"model": MODEL, "seed": options.seed, "pairs": options.pairs, "auc": table}
        TABLE.write_text(json.dumps(measured, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
