"""A count at each site in two months. The source may leave the change to be worked out."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, table_head
from semgauge.relate_doc.edition2.setting import Setting, site
from semgauge.relate_doc.edition2.wording import Slots, sided

_DIRECTED = ("moved", "move", "a_move", "up", "sign")


def _direction(setting: Setting, side: int) -> Slots:
    return {key: sided(setting.words[key], side) for key in _DIRECTED}


def _gap(old: int, percent: int) -> int:
    """From 100 up, this is the given percentage of `old` to the nearest whole one."""
    return (old * percent + 50) // 100


def _size(old: int, percent: int) -> Slots:
    gap = f"{_gap(old, percent):,}"
    return {
        "gap": (gap,),
        "percent": (f"{percent}%",),
        "change": (gap, f"{percent}%", f"{percent} percent", f"{percent} per cent"),
    }


def trend(setting: Setting) -> Scene:
    dice, voice = setting.dice, setting.voice()
    things, (low, high) = setting.entries("trend")[0]
    shape = {"report": "table", "email": dice.pick(("table", "list"))}.get(
        setting.form, "paragraph"
    )
    places = setting.places if shape == "table" else dice.shuffled(setting.places)[:3]
    # No two changes are alike, as numbers or as percentages, so no other row is right too.
    while True:
        spare, *percents = dice.shuffled(range(dice.between(4, 7), 44, 4))[: len(places) + 1]
        olds = [dice.between(int(low), int(high)) for _ in places]
        if len(set(map(_gap, olds, percents))) == len(places):
            break
    sides = [dice.between(0, 1) for _ in places]
    facts = []
    for place, old, percent, side in zip(places, olds, percents, sides, strict=True):
        new = old + _gap(old, percent) * (-1 if side else 1)
        figures = {"things": things, "old": (f"{old:,}",), "new": (f"{new:,}",)}
        slots = {**site(place), **figures, **_size(old, percent), **_direction(setting, side)}
        facts.append(Fact("trend", slots))

    stated = not setting.indirectly()
    key, topic = f"trend_{shape}{'_stated' * stated}", {"things": things}
    lead = Part(voice.say("trend_lead", topic), supports=tuple(facts))
    rows = [Part(voice.say(key, fact.slots), fact) for fact in facts]
    speaker = setting.anyone()
    if shape == "table":
        rows.insert(0, Part(table_head(voice.say(f"{key}_head", topic)), supports=tuple(facts)))
    if shape == "paragraph":
        blocks = [Block([lead, *rows], speaker)]
    else:
        blocks = [Block([lead], speaker), Block(rows, speaker, shape)]

    own = dice.between(0, len(facts) - 1)
    other = dice.other(len(facts), own)
    reading = "calculation" if not stated else "table" if shape == "table" else "passage"
    lies = [
        Lie("sign_flipped", _direction(setting, 1 - sides[own]), reading),
        Lie("wrong_row", site(places[other]), reading, facts[other]),
    ]
    if not stated:
        lies.append(Lie("figure_miscalculated", _size(olds[own], spare), reading))
    return Scene(voice.say("trend_heading", topic), blocks, facts[own], lies)
