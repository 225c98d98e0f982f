"""`faithful` on a source that sets out its figures as a table, an outline or questions.

Usage: python benchmarks/layouts.py [SOURCES OF EACH LAYOUT]

Each figure that is asked about gives a true statement, one with the value of another column, and
one with that of another row.
"""

import random
import sys
from collections.abc import Callable, Iterator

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

Table = list[list[str]]  # with its header


def pipes(table: Table) -> str:
    rows = [table[0], ["---"] * len(table[0]), *table[1:]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def tabs(table: Table) -> str:
    return "\n".join(map("\t".join, table))


def outline(table: Table) -> str:
    [kind, *columns], *rows = table
    return "\n\n".join(
        "\n- ".join([f"## {town} {kind}", *map("{}: {}".format, columns, values)])
        for town, *values in rows
    )


def questions(table: Table) -> str:
    [kind, *columns], *rows = table
    return "\n\n".join(
        f"What is the figure for {column.lower()} at {town} {kind}?\n\nIt is {value}."
        for town, *values in rows
        for column, value in zip(columns, values, strict=True)
    )


def cases(kind: str, layout: Callable[[Table], str], dice: random.Random) -> Iterator[Pair]:
    """In threes, of which the first is true."""
    columns = KINDS[kind]
    towns = dice.sample(TOWNS.split(), dice.randint(3, 20))
    numbers = iter(dice.sample(range(20, 1000), len(towns) * len(columns)))
    values = {town: {column: str(next(numbers)) for column in columns} for town in towns}
    body = layout([[kind, *columns], *([town, *values[town].values()] for town in towns)])
    source = f"The county has its returns. They cover last year.\n\n{body}\n\nAll were audited."
    for _ in range(CELLS_EACH):
        (town, other), (column, beside) = dice.sample(towns, 2), dice.sample(list(columns), 2)
        for value in (values[town][column], values[town][beside], values[other][column]):
            yield Pair.new(source, columns[column].format(town, value))


def main(count: str = "6") -> None:
    dice, kinds = random.Random(SEED), list(KINDS)
    for layout in (pipes, tabs, outline, questions):
        pairs = (p for n in range(int(count)) for p in cases(kinds[n % len(kinds)], layout, dice))
        passed = [r["faithful"] for r in checksum_many(pairs, Settings.new(faithful_only=True))]
        true, each = sum(passed[::3]), len(passed) // 3
        print(f"{layout.__name__}: true, but refused: {each - true} of {each};",
              f"false, but passed: {sum(passed) - true} of {2 * each}", flush=True)  # fmt: skip


if __name__ == "__main__":
    main(*sys.argv[1:])
