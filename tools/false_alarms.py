"""Count false alarms: properties that fail on a right implementation, over many seeds.

    python tools/false_alarms.py FIRST_SEED LAST_SEED [GROUP...]

Only the properties depend on the seed. While they pass, what they draw does not depend on the
implementation, so each seed's inputs are drawn once, on the reference, and put to the others.
"""

import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from semgauge.conformance import REFERENCE, Child
from semgauge.conformance.checks.check import Outcome, Subject
from semgauge.conformance.checks.probe import Probe
from semgauge.conformance.groups import OPTIONAL
from semgauge.conformance.properties import PROPERTIES
from semgauge.conformance.properties.search import DEFAULT_EXAMPLES, Property, search, try_inputs

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SKLEARN = [sys.executable, str(EXAMPLES / "sklearn_implementation.py")]
OTHERS = {
    "scikit-learn": (SKLEARN, "float64"),
    "float32": ([*SKLEARN, "--float32"], "float32"),
    "JavaScript": (["node", str(EXAMPLES / "javascript" / "main.mjs")], "float64"),
}


def outcomes(prop: Property, seed: int, children: dict[str, Child]) -> list[tuple[str, Outcome]]:
    drawn = []

    def noting(probe: Probe, **inputs: Any) -> None:
        drawn.append(inputs)
        prop.test(probe, **inputs)

    reference = Subject(REFERENCE, "float64", seed, DEFAULT_EXAMPLES)
    found = [("reference", search(replace(prop, test=noting), reference))]
    for name, (_, precision) in OTHERS.items():
        offered = prop.group not in OPTIONAL or name == "JavaScript"
        if offered and (prop.float32 or precision == "float64"):
            subject = replace(reference, implementation=children[name], precision=precision)
            found += [(name, try_inputs(prop, inputs, subject)) for inputs in drawn]
    return found


def main(first: int, last: int, groups: list[str]) -> int:
    alarms: Counter[str] = Counter()
    aside: Counter[str] = Counter()
    tried = 0
    with ExitStack() as stack, threadpool_limits(1):
        children = {
            name: stack.enter_context(Child(command, 120, 120))
            for name, (command, _) in OTHERS.items()
        }
        for seed in range(first, last + 1):
            for prop in (p for p in PROPERTIES.values() if not groups or p.group in groups):
                for name, outcome in outcomes(prop, seed, children):
                    tried += name == "scikit-learn"
                    aside[name] += outcome.undecidable
                    if outcome.failed:
                        alarms[name] += 1
                        first_finding = outcome.failed.findings[0]
                        print(f"ALARM {name}, seed {seed}, {prop.id}: {first_finding}"[:2000])
            print(
                f"to seed {seed}: {tried} inputs, alarms {dict(alarms)}, set aside {dict(aside)}",
                flush=True,
            )
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
