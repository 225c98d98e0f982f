"""The result of a trial, which holds in one of two conditions or in both."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, background
from semgauge.relate_doc.edition2.setting import Setting
from semgauge.relate_doc.edition2.wording import Slots, Wordings
from semgauge.relate_doc.spelling import in_words


def _amount(number: int, unit: Wordings) -> Slots:
    """Only the unit's first name goes with a number in words: the others may be symbols."""
    return {"amount": (*(f"{number} {name}" for name in unit), f"{in_words(number)} {unit[0]}")}


def finding(setting: Setting) -> Scene:
    dice, voice = setting.dice, setting.voice()
    measure, effect, one, another, conditions, method = setting.entries("finding")[0]
    unit, wrong_unit = dice.shuffled((one, another))
    here, there = dice.shuffled(conditions)
    reach, wrong_reach = dice.shuffled(("narrow", "wide"))
    number = dice.between(2, 12)
    slots = {
        "measure": measure,
        "effect": effect,
        "here": (here,),
        "there": (there,),
        "result": setting.words[reach],
        **_amount(number, unit),
    }
    fact, aside = Fact("finding", slots), background(method)
    reading = "passage" if setting.indirectly() else "sentence"
    if reading == "sentence":
        result = [Part(voice.say(f"finding_{reach}", slots), fact)]
    else:
        result = [
            Part(voice.say("finding_here", slots), fact),
            Part(voice.say(f"finding_there_{reach}", slots), supports=(fact,)),
        ]
    parts = [
        Part(voice.say("finding_lead", slots), supports=(fact,)),
        Part(voice.say("remark", aside.slots), aside),
        *result,
    ]
    lies = [
        Lie("unit_changed", _amount(number, wrong_unit), "sentence"),
        Lie("limit_changed", {"result": setting.words[wrong_reach]}, reading),
    ]
    return Scene(voice.say("finding_heading", slots), [Block(parts, setting.anyone())], fact, lies)
