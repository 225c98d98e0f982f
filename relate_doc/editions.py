"""The editions of the generator. Within one, a seed gives the same bytes for good."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from semgauge.relate_doc.edition2 import document as second
from semgauge.relate_doc.edition2 import setting
from semgauge.relate_doc.generator import document as first
from semgauge.relate_doc.generator import domain
from semgauge.relate_doc.rows import CORRUPTIONS, EFFECTS, Row
from semgauge.spec.errors import InputError

LATEST = 2
# JSON numbers are exact only so far.
MAX_NUMBER = 2**53 - 1


@dataclass(frozen=True)
class Edition:
    generate: Callable[[int, int], tuple[Row, list[Row]]]
    # The split of each domain, and the effect of each corruption.
    domains: Mapping[str, str]
    effects: Mapping[str, str]


_EDITIONS = {
    1: Edition(first.generate_document, domain.DOMAINS, CORRUPTIONS),
    2: Edition(
        second.generate_document, setting.DOMAINS, {name: EFFECTS[name] for name in second.VARIANTS}
    ),
}


def require_number(name: str, value: int, least: int = 0) -> None:
    if type(value) is not int or not least <= value <= MAX_NUMBER:
        raise InputError(f"{name} must be a whole number from {least} to 2^53 - 1, not {value!r}")


def edition_of(number: int) -> Edition:
    if type(number) is not int or number not in _EDITIONS:
        known = " or ".join(map(str, _EDITIONS))
        raise InputError(f"the edition must be {known}, not {number!r}")
    return _EDITIONS[number]


def generate_document(seed: int, index: int, *, edition: int = LATEST) -> tuple[Row, list[Row]]:
    """Document `index` of corpus `seed`, and its summaries. They depend on nothing else."""
    require_number("the seed", seed)
    require_number("the index", index)
    return edition_of(edition).generate(seed, index)
