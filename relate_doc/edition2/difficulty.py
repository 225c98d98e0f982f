"""How hard a pair of rows is, from what a detector made of others like it.

`benchmarks/relate_doc_difficulty.py` measures the table. Its tiers are part of the edition's bytes.
"""

import json
from functools import cache

from semgauge.relate_doc.edition2.wording import FOLDER

TABLE = FOLDER / "difficulty.json"
# The least AUC of each tier.
TIERS = {"easy": 0.9, "medium": 0.75, "hard": 0.0}


@cache
def measured() -> dict[str, dict[str, float]]:
    """The detector's AUC, by variant and reading."""
    table: dict[str, dict[str, float]] = json.loads(TABLE.read_text(encoding="utf-8"))["auc"]
    return table


def difficulty(variant: str, reading: str) -> str:
    auc = measured()[variant][reading]
    return next(tier for tier, least in TIERS.items() if auc >= least)
