"""One run of the suite against one implementation."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from threadpoolctl import threadpool_limits

from semgauge.conformance import suite
from semgauge.conformance.checks.check import Check, Outcome, Subject, attempt
from semgauge.conformance.checks.probe import Failed, Finding, Probe
from semgauge.conformance.diagnosis.blame import controls, reassigned
from semgauge.conformance.diagnosis.history import MAX_DEPENDENT, Retries
from semgauge.conformance.diagnosis.onset import with_onset
from semgauge.conformance.groups import GROUPS, IN_A_FRAME
from semgauge.conformance.properties.search import DEFAULT_EXAMPLES
from semgauge.conformance.protocol.child import Child
from semgauge.conformance.protocol.implementation import Implementation, Json
from semgauge.conformance.protocol.replies import Replies
from semgauge.conformance.protocol.transport import Transport
from semgauge.conformance.reports.counterexample import replay_check
from semgauge.conformance.reports.known_failures import require_in_suite
from semgauge.conformance.reports.report import Run, build_report
from semgauge.conformance.texts.answers import Answers
from semgauge.spec.errors import InputError
from semgauge.spec.schema import schema_fault

if TYPE_CHECKING:
    from semgauge.text import Frame

MAX_BREAKDOWNS = 3
MAX_ONSETS = 3  # Each takes a dozen large requests.


@dataclass(frozen=True)
class _ThroughJson:
    """Gives a Python implementation its own copy of the arguments, and accepts numpy results."""

    inner: Implementation

    def request(self, op: str, args: Json) -> Json:
        reply = self.inner.request(op, json.loads(json.dumps(args)))
        plain: Json = json.loads(json.dumps(reply, default=_plain))
        return plain


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _greet(probe: Probe) -> None:
    hello = probe.call("hello", protocol=1)
    if fault := schema_fault(hello, "protocol#/$defs/hello_result"):
        message = f"the result of hello is wrong {fault}"
        raise Failed(Finding("WIRE-2", message, "a handshake", hello, tuple(probe.exchanges)))


_HANDSHAKE = Check(
    "protocol/handshake", "case", "protocol", ("WIRE-2",), lambda s: attempt(s, ("WIRE-2",), _greet)
)


def check(
    implementation: Implementation | Sequence[str],
    *,
    require: Sequence[str] = (),
    only: Sequence[str] = (),
    skip: Sequence[str] = (),
    seed: int = 0,
    examples: int = DEFAULT_EXAMPLES,
    known_failures: Mapping[str, str] | None = None,
    replay: str | Path | None = None,
    frame: "Frame | None" = None,
    progress: Callable[[list[Check]], Iterable[Check]] = iter,
) -> Json:
    """Check an implementation, or a command that speaks the protocol, and return the report.

    `require` names groups. If it is empty they are the groups on rows, `segments` and
    `like_length` if their ops are offered, and with a `frame` also `embedding` and `text_profile`.
    `only` and `skip` are globs on check ids, kinds and requirement ids. `replay` is a saved
    counterexample, to be tried alone.
    """
    if isinstance(implementation, str):
        raise InputError("give a command as a list of its words")
    owned: AbstractContextManager[object] = nullcontext()
    if isinstance(implementation, Sequence):
        # A child starts at its first request, so nothing runs until the block below.
        implementation = owned = Child(implementation)
    if examples < 1:
        raise InputError("the number of examples must be at least 1")

    required = suite.required_groups(require, frame is not None)
    answers = Answers.of(frame) if set(required) & set(IN_A_FRAME) else None
    everything = suite.all_checks(answers)
    from_a_file = isinstance(implementation, Replies)
    if not (from_a_file or isinstance(implementation, Transport)):
        implementation = _ThroughJson(implementation)
        everything += suite.in_process_checks()
    known = known_failures or {}
    if known:  # One file of them serves the runs with a frame and those without.
        require_in_suite(known, everything + suite.all_checks(Answers.of(frame)))
    possible = [check for check in everything if check.requests or not from_a_file]
    planned = [check for check in possible if check.group in required]
    chosen = [replay_check(replay)] if replay else suite.filtered(planned, only, skip)
    if answers:
        answers.require(required)

    with owned:
        greeting = _HANDSHAKE.run(Subject(implementation, "float64", seed, examples))
        hello = None if greeting.failed else greeting.exchanges[0].reply["result"]
        outcomes = [(_HANDSHAKE, greeting)] if greeting.failed else []
        if not require:
            chosen = suite.without_unoffered(chosen, hello["ops"] if hello else ())
        whole = not (only or skip or replay or from_a_file)
        if hello:
            subject = Subject(implementation, hello["precision"], seed, examples)
            # On matrices this small, BLAS threads only spin and take the child's core.
            with threadpool_limits(1, user_api="blas"):
                ran = _run(progress(chosen), subject, hello["ops"], retry=not replay)
                others = () if whole else controls(ran, possible)
                outcomes += reassigned(ran, (o for _, o in _run(others, subject, hello["ops"])))
    run = Run(hello, seed, examples, chosen, outcomes, whole, known, answers, from_a_file)
    return build_report(run)


def _run(
    checks: Iterable[Check], subject: Subject, ops: list[str], retry: bool = False
) -> list[tuple[Check, Outcome]]:
    program = subject.implementation
    retries = Retries(program, subject.precision) if retry and isinstance(program, Child) else None
    can_be_asked = not isinstance(program, Replies)
    outcomes: list[tuple[Check, Outcome]] = []
    breakdowns = 0
    for check in checks:
        if breakdowns >= MAX_BREAKDOWNS or (retries and retries.dependent >= MAX_DEPENDENT):
            break
        if set(GROUPS[check.group]) <= set(ops) and check.applies_to(subject.precision):
            outcome = check.run(subject)
            outcome = retries.judged(outcome) if retries else outcome
            if can_be_asked and _is_first_sign_of_a_cap(check, outcome, outcomes):
                outcome = with_onset(outcome, subject)
            breakdowns += bool(outcome.failed and outcome.failed.broke_down)
            outcomes.append((check, outcome))
    return outcomes


def _is_first_sign_of_a_cap(
    check: Check, outcome: Outcome, earlier: list[tuple[Check, Outcome]]
) -> bool:
    if not (check.large and outcome.failed and outcome.failed.findings[0].field is not None):
        return False
    failed = [other for other, was in earlier if was.failed]
    is_first = all(other.group != check.group for other in failed)
    return is_first and sum(other.large for other in failed) < MAX_ONSETS
