"""Which sites did something. A summary generalises: all, most, few or none."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, table_head
from semgauge.relate_doc.edition2.setting import Setting
from semgauge.relate_doc.edition2.wording import listed
from semgauge.relate_doc.spelling import in_words

_SHARES = ("all", "most", "few", "none")


def tally(setting: Setting) -> Scene:
    dice, voice, places = setting.dice, setting.voice(), setting.dice.shuffled(setting.places)
    did, topic = setting.entries("tally")[0]
    own = dice.between(0, 3)
    share, number = _SHARES[own], (len(places), len(places) - 1, 1, 0)[own]
    fact = Fact("tally", {"did": did, "topic": topic, "share": setting.words[share]})
    cut = number % len(places) or 2
    slots = {
        **fact.slots,
        "some": listed(places[:cut], "and" if number else "nor"),
        "rest": listed(places[cut:], "and" if number else "or"),
        "number": ({"all": "all", "none": "none"}.get(share, in_words(number)),),
    }
    speaker = setting.anyone()
    lead = Part(voice.say("tally_lead", slots), supports=(fact,))
    reading = "sentence"
    if setting.indirectly():
        reading = "table" if setting.form == "report" else "passage"
    if reading == "table":
        rows = [table_head(voice.say("tally_head", slots))]
        rows += [f"| {p} | {'Yes' if p in places[:number] else 'No'} |" for p in setting.places]
        blocks = [Block([lead], speaker), Block([Part("\n".join(rows), fact)], speaker, "table")]
    else:
        key = "tally_counted" if reading == "sentence" else f"tally_{share}"
        blocks = [Block([lead, Part(voice.say(key, slots), fact)], speaker)]
    # The neighbour on the scale is the likeliest mistake: "all" for "most", "none" for "few".
    wrong = _SHARES[own ^ dice.pick((1, 1, 2, 3))]
    lie = Lie("quantifier_changed", {"share": setting.words[wrong]}, reading)
    return Scene(voice.say("tally_heading", slots), blocks, fact, [lie])
