"""A Python function as the judge."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.text.models.cache import Cache
from semgauge.text.models.embedders import function_name
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.answers import Answered, Pair, one_by_one, remembered

Function = Callable[[str, str], float | bool]


def _definition(function: Any) -> list[Any]:
    """A function's text, and the strings and numbers that were bound to it."""
    if isinstance(function, partial):
        text, bound = _definition(function.func), [*function.args, *function.keywords.values()]
    else:
        routine = function if inspect.isroutine(function) else type(function).__call__
        try:
            text = [inspect.getsource(routine)]
        except (OSError, TypeError):  # It was typed at a prompt, or is not Python.
            code = getattr(routine, "__code__", None)
            text = [ascii((code.co_code, code.co_consts, code.co_names) if code else routine)]
        bound = [*(getattr(routine, "__defaults__", None) or ())]
        bound += [cell.cell_contents for cell in getattr(routine, "__closure__", None) or ()]
    return [*text, *(ascii(value) for value in bound if isinstance(value, str | Real))]


@dataclass(frozen=True)
class FunctionJudge:
    """`function(passage, statement)` gives the probability of support, or True or False.

    With a `version`, its answers are cached between runs, so change that when the function
    changes. Without one, nothing is cached, and a record knows the function by its source.
    """

    function: Function
    name: str = ""
    version: str | None = None
    words: int = 300

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or function_name(self.function))

    @cached_property
    def revision(self) -> str:
        known_by = _definition(self.function) if self.version is None else self.version
        return canonical_hash([known_by, self.words])

    def _support(self, pair: Pair) -> float:
        answer: Any = self.function(*pair)
        is_number = isinstance(answer, Real | np.bool_)
        if not (is_number and 0 <= float(answer) <= 1):
            given = answer if is_number else f"a {type(answer).__name__}"
            raise InputError(
                f"the judge {self.name} must give True, False or a number from 0 to 1, and gave"
                f" {given} for {pair[1][:60]!r}"
            )
        return float(answer)

    def ask(self, pairs: Sequence[Pair], progress: Progress | None = None) -> Array:
        def answer(missing: list[Pair]) -> Iterable[Answered]:
            return one_by_one(missing, map(self._support, missing), progress)

        cache = None if self.version is None else Cache("function", self.name, self.revision)
        return remembered(pairs, cache, answer)
