"""What people think. One may differ from another without saying again what about."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene
from semgauge.relate_doc.edition2.setting import Setting
from semgauge.relate_doc.edition2.wording import sided


def view(setting: Setting) -> Scene:
    dice, voice = setting.dice, setting.voice()
    speakers = list(setting.staff)
    if dice.chance(0.6):
        del speakers[dice.between(0, 2)]
    held = [(entry, dice.between(0, 1)) for entry in setting.entries("view")[: len(speakers)]]
    keys = ["view_held"] * len(speakers)
    if dice.chance(0.6):
        held[1] = (held[0][0], 1 - held[0][1])
        keys[1] = "view_opposed_briefly" if setting.indirectly() else "view_opposed"

    facts, parts = [], []
    for speaker, ((matter, opinion), side), key in zip(speakers, held, keys, strict=True):
        slots = {"matter": matter, "opinion": sided(opinion, side), "speaker": speaker.called}
        facts.append(Fact("view", slots, speaker=speaker))
        told = {**slots, "who": speaker.introduced, "opponent": (speakers[0].name,)}
        parts.append(Part(setting.voice().say(key, told), facts[-1]))
    if keys[1] == "view_opposed_briefly":
        parts[0] = Part(parts[0].text, facts[0], (facts[1],))
    blocks = [Block([part], speaker) for part, speaker in zip(parts, speakers, strict=True)]

    own = dice.between(0, len(facts) - 1)
    other = dice.other(len(facts), own)
    (_, opinion), side = held[own]
    reading = "passage" if setting.spoken or keys[own] == "view_opposed_briefly" else "sentence"
    lies = [
        Lie("conclusion_changed", {"opinion": sided(opinion, 1 - side)}, reading),
        Lie("attribution_swapped", {"speaker": speakers[other].called}, reading, facts[other]),
    ]
    return Scene(voice.say("view_heading", facts[0].slots), blocks, facts[own], lies)
