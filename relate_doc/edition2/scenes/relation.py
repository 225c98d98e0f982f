"""A one-way relation between two sites, or between two of the organisation's suppliers."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, background
from semgauge.relate_doc.edition2.setting import Setting


def relation(setting: Setting) -> Scene:
    dice, voice = setting.dice, setting.voice()
    if dice.chance(0.5):
        parties, (a, b) = "sites", dice.shuffled(setting.places)[:2]
    else:
        parties, (a, b) = "firms", (setting.cast.new("firm"), setting.cast.new("firm"))
    link, sequel = setting.entries(parties)[0]
    fact, aside = Fact("relation", {"link": link, "a": (a,), "b": (b,)}), background(sequel)
    parts = [
        Part(voice.say("relation_told", fact.slots), fact),
        Part(voice.say("remark", aside.slots), aside),
    ]
    if dice.chance(0.5):
        parts.insert(0, Part(voice.say(f"{parties}_lead", {})))
    lie = Lie("relation_reversed", {"a": (b,), "b": (a,)}, "sentence", reworded=("link",))
    return Scene(voice.say(f"{parties}_heading", {}), [Block(parts, setting.anyone())], fact, [lie])
