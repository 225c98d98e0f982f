"""What one document is about: a domain, an organisation, its sites and its people."""

from dataclasses import dataclass
from functools import cache

from semgauge.relate_doc.edition2.wording import (
    FOLDER,
    REGISTERS,
    Entry,
    Slots,
    Voice,
    Wordings,
    listed,
    phrases,
    read_entries,
)
from semgauge.relate_doc.generator import names
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.spelling import MONTHS, in_words

# In the order in which documents take them: a corpus of three already has all three splits.
DOMAINS = {
    "buses": "train",
    "libraries": "validation",
    "software": "test",
    "clinics": "train",
    "colleges": "train",
    "laboratories": "test",
    "farms": "train",
    "water": "validation",
    "supermarkets": "test",
    "hotels": "train",
    "furniture": "train",
    "leisure": "test",
}
FORMS = tuple(REGISTERS)


@cache
def lexicon(domain: str) -> dict[str, list[Entry]]:
    return read_entries(FOLDER / "domains" / f"{domain}.txt")


@dataclass(frozen=True)
class Person:
    name: str
    role: str

    @property
    def called(self) -> Wordings:
        """In a summary."""
        return self.name, self.name.split()[1]

    @property
    def introduced(self) -> Wordings:
        """In a source."""
        return self.name, f"{self.role} {self.name}"


@dataclass(frozen=True)
class Setting:
    """The `chair` asks and sums up. Facts come from the `staff`, who stand in order of speaking."""

    dice: Dice
    domain: str
    form: str
    organisation: str
    places: list[str]
    chair: Person
    staff: list[Person]
    cast: names.Cast
    words: Slots
    demanding: bool

    def indirectly(self) -> bool:
        """Whether to give a fact in a way that takes work to follow.

        Half of the documents never do. If all did somewhere, a checker would doubt every faithful
        summary, and the better checkers would not stand out.
        """
        return self.demanding and self.dice.chance(0.65)

    @property
    def spoken(self) -> bool:
        """People speak for themselves, so it takes a label or a header to tell who "I" is."""
        return REGISTERS[self.form] == "spoken"

    def voice(self) -> Voice:
        return Voice(self.dice, self.words)

    def entries(self, key: str) -> list[Entry]:
        """The domain's entries of one kind, in random order."""
        return self.dice.shuffled(lexicon(self.domain)[key])

    def anyone(self) -> Person:
        return self.dice.pick(self.staff)


def site(place: str) -> Slots:
    return {"place": (place,), "site": (place, f"the {place} {{unit}}")}


def setting_of(seed: int, index: int) -> Setting:
    round_, turn = divmod(index, len(DOMAINS))
    domain, form = list(DOMAINS)[turn], FORMS[(round_ + turn) % len(FORMS)]
    dice, split = Dice(seed, "edition 2", index), DOMAINS[domain]
    [(titles, unit, units, body, trades)] = lexicon(domain)["setting"]
    [(roles,)] = lexicon(domain)["roles"]
    first = dice.between(0, 10**6)
    home, *places = (names.place(split, first + n) for n in range(dice.between(5, 6)))
    cast = names.Cast(dice, split, trades)
    chair, *staff = (Person(cast.new("person"), role) for role in dice.shuffled(roles)[:4])
    organisation, month = f"{home} {dice.pick(titles)}", dice.between(0, 9)
    words = {
        **phrases(form),
        "org": (organisation,),
        "unit": unit,
        "units": units,
        "body": (dice.pick(body),),
        "count": (in_words(len(places)),),
        "places": listed(places),
        "then": (MONTHS[month],),
        "now": (MONTHS[month + 1],),
        "today": (MONTHS[month + 2],),
    }
    return Setting(
        dice, domain, form, organisation, places, chair, staff, cast, words, dice.chance(0.5)
    )
