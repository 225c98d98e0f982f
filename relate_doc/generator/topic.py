"""Topics: what four consecutive documents have in common, which makes them near neighbours."""

from dataclasses import dataclass

from semgauge.relate_doc.generator import names
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.domain import DOMAINS, Domain, Template, load_domain
from semgauge.relate_doc.generator.values import CURRENCIES

TOPIC_SIZE = 4
SHARED_UNITS = 4
MAX_OWN_UNITS = 22
_PLACES = 1 + SHARED_UNITS + TOPIC_SIZE * MAX_OWN_UNITS


@dataclass(frozen=True)
class Topic:
    """One organisation, as one of its documents sees it. A unit is a terminal, a trial, a shop."""

    number: int
    member: int
    domain: Domain
    subject: str
    units: tuple[str, ...]
    year: int
    currency: tuple[str, str]
    size: float

    def may_state(self, template: Template, unit: int) -> bool:
        """Neighbours divide the facts about shared units, so none answers another's query."""
        owner = (template.position + unit + self.number) % TOPIC_SIZE
        return unit >= SHARED_UNITS or owner == self.member


def topic_of(seed: int, index: int) -> Topic:
    number, member = divmod(index, TOPIC_SIZE)
    round_, turn = divmod(number, len(DOMAINS))
    domain = load_domain(list(DOMAINS)[turn])
    dice = Dice(seed, "topic", number)
    # Topics take consecutive blocks of places, so a name recurs in a domain as late as it can.
    first = Dice(seed, domain.name).between(0, 10**6) + round_ * _PLACES
    own = first + 1 + SHARED_UNITS + member * MAX_OWN_UNITS
    places = [*range(first + 1, first + 1 + SHARED_UNITS), *range(own, own + MAX_OWN_UNITS)]
    # Neighbours are of like size. Folding at both ends keeps the sizes uniform on [0, 1].
    size = abs(dice.fraction() + 0.2 * (Dice(seed, "size", index).fraction() - 0.5))
    return Topic(
        number=number,
        member=member,
        domain=domain,
        subject=domain.subject.format(place=names.place(domain.split, first)),
        units=tuple(names.place(domain.split, place) for place in places),
        year=dice.between(2012, 2025),
        currency=dice.pick(CURRENCIES),
        size=min(size, 2 - size),
    )
