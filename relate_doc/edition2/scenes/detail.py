"""Small news from two sites. Only a heading or an earlier sentence may say which site is meant."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene
from semgauge.relate_doc.edition2.setting import Setting, site
from semgauge.relate_doc.edition2.wording import sided


def detail(setting: Setting) -> Scene:
    dice, voice = setting.dice, setting.voice()
    places = dice.shuffled(setting.places)[:2]
    unstated, *items = (
        (wordings, dice.between(0, 1)) for (wordings,) in setting.entries("detail")[:5]
    )
    facts = [
        Fact("detail", {**site(places[n // 2]), "item": sided(*item)})
        for n, item in enumerate(items)
    ]
    shape = "list" if setting.form in ("report", "email") and dice.chance(0.6) else "paragraph"
    keys = ("detail_item",) * 2 if shape == "list" else ("detail_first", "detail_second")
    blocks = []
    for one, another in (facts[:2], facts[2:]):
        first, second = voice.say(keys[0], one.slots), voice.say(keys[1], another.slots)
        if setting.form == "news":
            cue, parts = None, [Part(first, one, (another,)), Part(second, another)]
        else:
            cue = Part(voice.say("detail_cue", one.slots), supports=(one, another))
            parts = [Part(first, one), Part(second, another)]
        blocks.append(Block(parts, setting.anyone(), shape, cue))

    own = dice.between(0, 3)
    wordings, side = items[own]
    reading = "sentence" if setting.form == "news" and own % 2 == 0 else "passage"
    lies = [
        Lie("negation_inserted", {"item": sided(wordings, 1 - side)}, reading),
        Lie("wrong_heading", site(places[1 - own // 2]), reading, facts[own ^ 2]),
        Lie(
            "unsupported_claim_added", {"item": sided(*unstated)}, reading, stand_in=facts[own ^ 1]
        ),
    ]
    return Scene(voice.say("detail_heading", {}), blocks, facts[own], lies)
