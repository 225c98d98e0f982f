"""The examples in the normative text."""

from collections.abc import Iterator

from cases.draft import BOTH, Draft
from semgauge.spec.requirements import requirements

_EXACT = {"QUA-2"}


def drafts() -> Iterator[Draft]:
    for name, requirement in requirements().items():
        for number, example in enumerate(requirement.examples, 1):
            yield Draft(
                f"example/{name}" + f"-{number}" * (number > 1),
                example.op,
                example.args,
                example.expect,
                requirement=name,
                precisions=BOTH if name in _EXACT else (),
                group="benchmark" if name.startswith("BENCH") else None,
            )
