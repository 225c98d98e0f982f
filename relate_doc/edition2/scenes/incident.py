"""Something went wrong, after one thing and because of another. Its toll may be only a bound."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, background
from semgauge.relate_doc.edition2.setting import Setting, site
from semgauge.relate_doc.edition2.wording import Wordings, definite
from semgauge.relate_doc.spelling import in_words, ordinal

# A toll as it is, and as a lie has it. "At least" is never the lie: of an exact toll it is true.
_BOUNDS = (
    *[("exact", "over"), ("over", "exact"), ("exact", "under"), ("under", "exact")] * 2,
    ("least", "exact"),
)
_DAYS = range(6, 29)


def _date(day: int, month: str) -> Wordings:
    return f"{day} {month}", f"{month} {day}", f"{month} {ordinal(day)}"


def incident(setting: Setting) -> Scene:
    dice, voice, words = setting.dice, setting.voice(), setting.words
    event, harm, (low, high), one, another, sequel = setting.entries("incident")[0]
    cause, other = dice.shuffled((one, another))
    bound, wrong_bound = dice.pick(_BOUNDS)
    month, wrong_month = dice.shuffled((*words["then"], *words["now"]))
    day, wait = dice.pick(_DAYS), dice.between(2, 5)
    toll = dice.between(int(low), int(high))
    slots = {
        **site(dice.pick(setting.places)),
        "event": event,
        "the_event": definite(event),
        "harm": harm,
        "figure": (f"{toll - toll % (10 if toll < 1000 else 100):,}",),
        "n": words[f"toll_{bound}"],
        "date": _date(day, month),
        "earlier": _date(day - wait, month),
        "wait": (in_words(wait),),
        "cause": cause,
        "other": other,
        "the_other": definite(other),
    }
    fact, before, aside = Fact("incident", slots), Fact("sequence", slots), background(sequel)

    def part(key: str, states: Fact | None = None) -> Part:
        return Part(voice.say(key, slots), states, (fact,))

    dated = not setting.indirectly()
    if dated:
        parts = [part("incident_dated", fact), part("incident_after", before)]
    else:
        parts = [part("incident_before", before), part("incident_later", fact)]
    if bound != "exact":
        parts.insert(1 if dated else 2, part(f"incident_{bound}"))
    parts.append(part(dice.pick(("incident_cause", "incident_cause_alone"))))
    parts.append(Part(voice.say("remark", aside.slots), aside))

    shifted = _DAYS[(_DAYS.index(day) + dice.pick((-wait, wait))) % len(_DAYS)]
    wrong_date = _date(shifted, month) if dice.chance(0.7) else _date(day, wrong_month)
    lies = [
        Lie("cause_invented", {"cause": other}, "passage"),
        Lie("temporal_value_shifted", {"date": wrong_date}, "sentence" if dated else "calculation"),
        Lie("limit_changed", {"n": words[f"toll_{wrong_bound}"]}, "sentence"),
    ]
    return Scene(voice.say("incident_heading", slots), [Block(parts, setting.anyone())], fact, lies)
