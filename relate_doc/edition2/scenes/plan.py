"""Plans, each with an owner, a cost and a status. An outcome or a correction may come later."""

from semgauge.relate_doc.edition2.facts import Block, Fact, Lie, Part, Scene, background, table_head
from semgauge.relate_doc.edition2.setting import Person, Setting
from semgauge.relate_doc.edition2.wording import Slots, Wordings

_STATUSES = ("proposed", "done", "decided", "denied")
_CURRENCIES = (("$", "USD"), ("€", "EUR"), ("£", "GBP"))


def _costs(setting: Setting) -> list[Wordings]:
    """Five different sums, of like size."""
    dice = setting.dice
    (symbol, code), step = dice.pick(_CURRENCIES), dice.pick((1, 2, 5))
    sums = (step * each for each in dice.shuffled(range(dice.between(14, 16), 90, 3))[:5])
    return [(f"{symbol}{n},000", f"{symbol}{n}k", f"{code} {n},000") for n in sums]


def _told(setting: Setting, fact: Fact, slots: Slots, why: Wordings, settled: bool) -> list[Part]:
    voice, reason = setting.voice(), background(why)
    parts = [Part(voice.say("plan_put", slots), fact)]
    if settled:
        parts.append(Part(voice.say(f"plan_{fact.status}", slots), supports=(fact,)))
    if fact.status != "done":  # Else the need that it answers has gone.
        place = setting.dice.pick((0, len(parts)))
        parts.insert(place, Part(voice.say("remark", reason.slots), reason))
    return parts


def plan(setting: Setting) -> Scene:
    dice, voice, words = setting.dice, setting.voice(), setting.words
    owners = dice.shuffled(setting.staff)[: dice.pick((2, 2, 3))]
    first_cost, wrong_cost, *costs = _costs(setting)
    own = dice.between(0, len(owners) - 1)
    other = dice.other(len(owners), own)
    # A plan that summaries leave out may be corrected too, so a correction alone proves nothing.
    corrected = own if setting.indirectly() else dice.pick((other, None, None))
    tabled = setting.form == "report" and dice.chance(0.5)
    deferred = dice.pick((own, other)) if not tabled and setting.indirectly() else None

    facts, blocks, rows, later = [], [], [], []
    plans = zip(owners, costs, setting.entries("plan"), strict=False)
    for n, (owner, cost, (act, why)) in enumerate(plans):
        status = dice.pick(_STATUSES)
        slots = {"act": act, "owner": owner.called, "cost": cost, "status": words[status]}
        fact = Fact("plan", slots, status, owner=owner)
        facts.append(fact)
        # The source keeps to one name for a plan, wherever it comes back to it.
        told = {
            "act": (dice.pick(act),),
            "who": owner.introduced,
            "name": (owner.name,),
            "cost": (first_cost if n == corrected else cost)[:1],
            "cell": words[f"cell_{status}"],
        }
        if tabled:
            rows.append(Part(voice.say("plan_row", told), fact))
        else:
            blocks.append(Block(_told(setting, fact, told, why, n != deferred), owner))
        if n == deferred:
            outcome = voice.say("plan_outcome", {**told, "outcome": words[f"plan_{status}"]})
            later.append(Block([Part(outcome, supports=(fact,))], setting.chair))
        if n == corrected:
            slots = {"act": told["act"], "first": first_cost[:1], "cost": cost[:1]}
            withdrawn = Fact("correction", slots, "corrected", owner=owner)
            later.append(
                Block([Part(voice.say("plan_corrected", slots), withdrawn, (fact,))], owner)
            )
    if tabled:
        head = Part(table_head(voice.say("plan_head", {})), supports=tuple(facts))
        blocks.append(Block([head, *rows], setting.chair, "table"))

    point = facts[own]
    # Half of the time a proposal and a thing done change places, or a decision and a refusal.
    wrong_status = _STATUSES[_STATUSES.index(point.status) ^ dice.pick((1, 1, 2, 3))]
    stranger = dice.chance(0.3)
    wrong_owner = Person(setting.cast.new("person"), "") if stranger else owners[other]
    near, far = ("table", "table") if tabled else ("sentence", "passage")
    lies = [
        Lie("status_changed", {"status": words[wrong_status]}, far),
        Lie(
            "entity_swapped",
            {"owner": wrong_owner.called},
            far if setting.spoken else near,
            None if stranger else facts[other],
        ),
        Lie("number_changed", {"cost": wrong_cost}, "passage" if own == corrected else near),
    ]
    if own == corrected:
        lies.append(Lie("correction_ignored", {"cost": first_cost}, "passage"))
    return Scene(voice.say("plan_heading", {}), blocks, point, lies, later)
