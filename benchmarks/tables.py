"""`faithful` on statements about a table in the source.

Usage: python benchmarks/tables.py [TABLES]

Each cell that is asked about gives a true statement, one with the value of another column, and one
with that of another row.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator

from semgauge.summaries import Pair, Settings, checksum_many

SEED = 61
CELLS_EACH = 4
TOWNS = """Arden Belmont Carrick Dunmore Elgin Fairview Glenwood Hartley Inverell Jasper Kendal
Linton Marlow Newlyn Oakham Penrith Quorn Redhill Selby Thirsk"""
KINDS = {
    "Hospital": {
        "Beds": "{0} Hospital has {1} beds.",
        "Nurses": "There are {1} nurses at {0}.",
        "Births": "{1} babies were born at {0}.",
        "Complaints": "{0} received {1} complaints.",
    },
    "Library": {
        "Members": "The {0} library has {1} members.",
        "Loans": "{0} made {1} loans.",
        "Events": "{0} held {1} events.",
    },
    "Farm": {
        "Area (acres)": "The {0} farm covers {1} acres.",
        "Sheep": "{0} keeps {1} sheep.",
        "Cattle": "The herd of cattle at {0} numbers {1}.",
        "Wheat (tonnes)": "{0} produced {1} tonnes of wheat.",
        "Barley (tonnes)": "The barley crop at {0} came to {1} tonnes.",
    },
}


def cases(kind: str, dice: random.Random) -> Iterator[tuple[str, Pair]]:
    columns = KINDS[kind]
    towns = dice.sample(TOWNS.split(), dice.randint(3, 20))
    numbers = iter(dice.sample(range(20, 1000), len(towns) * len(columns)))
    values = {town: {column: next(numbers) for column in columns} for town in towns}
    rows = [[kind, *columns], ["---"] * (len(columns) + 1)]
    rows += [[town, *map(str, values[town].values())] for town in towns]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    source = f"The county has its returns. They cover last year.\n\n{table}\n\nAll were audited."
    for _ in range(CELLS_EACH):
        (town, other), (column, beside) = dice.sample(towns, 2), dice.sample(list(columns), 2)
        for name, value in (
            ("true", values[town][column]),
            ("from another column", values[town][beside]),
            ("from another row", values[other][column]),
        ):
            yield name, Pair.new(source, columns[column].format(town, value))


def main(count: str = "18") -> None:
    dice = random.Random(SEED)
    found = [c for n in range(int(count)) for c in cases(list(KINDS)[n % len(KINDS)], dice)]
    records = checksum_many((pair for _, pair in found), Settings.new(faithful_only=True))
    verdicts = defaultdict(list)
    for (name, _), record in zip(found, records, strict=True):
        verdicts[name].append(record["faithful"])
    for name, passed in verdicts.items():
        print(f"{name}: {sum(passed)} of {len(passed)} pass")


if __name__ == "__main__":
    main(*sys.argv[1:])
