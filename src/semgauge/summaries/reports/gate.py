"""A gate for CI: whether enough summaries pass, and which do not."""

from collections import Counter
from typing import NamedTuple

from semgauge.spec.errors import InputError
from semgauge.summaries.records.settings import Document
from semgauge.summaries.records.verdicts import require_verdict
from semgauge.summaries.reports.report import record_text, template, why_not


class Outcome(NamedTuple):
    name: str
    passed: bool | None
    why: str = ""
    details: str = ""


class Gate:
    """Takes records one at a time, and says whether the verdict `require` is true of enough.

    A record from `check_regression` passes if it shows no regression.
    """

    def __init__(self, require: str = "faithful", min_pass_rate: float = 1) -> None:
        require_verdict(require)
        if not 0 <= min_pass_rate <= 1:
            raise InputError(f"a pass rate is from 0 to 1, such as 0.9, not {min_pass_rate:g}")
        self.require, self.min_pass_rate = require, min_pass_rate
        self.outcomes: list[Outcome] = []

    def add(self, record: Document) -> Document:
        """Returns the record, of which the gate keeps little."""
        name, regression = str(record["source_doc_id"]), record.get("regression")
        passed = not regression["regressed"] if regression else record[self.require]
        reasons = regression["findings"] if regression else record["reasons"][self.require]
        told = () if passed else (why_not(reasons), record_text(record))
        self.outcomes.append(Outcome(name, passed, *told))
        return record

    @property
    def counts(self) -> Counter[bool | None]:
        """Of the verdicts that are true, false and not reached."""
        return Counter(outcome.passed for outcome in self.outcomes)

    @property
    def pass_rate(self) -> float:
        """A verdict that was not reached is no pass."""
        return self.counts[True] / len(self.outcomes) if self.outcomes else 0

    @property
    def passed(self) -> bool | None:
        """None if there is no record, or if the rate is short and some verdict was not reached."""
        if self.outcomes and self.pass_rate >= self.min_pass_rate:
            return True
        return False if self.outcomes and not self.counts[None] else None

    @property
    def failures(self) -> list[Outcome]:
        """Those that did not pass, each with its `name` and `why`."""
        return [outcome for outcome in self.outcomes if not outcome.passed]

    def junit(self) -> str:
        """JUnit XML with a test for each record, and one for the pass rate."""
        return template("gate.xml.jinja").render(gate=self, counts=self.counts)
