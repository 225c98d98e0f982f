"""An index plan: its choice against its curve, and its curve against its limit."""

import math

from semgauge.summaries.records.corpus import replaced_hash
from semgauge.validation.formats.apparatus import space_faults
from semgauge.validation.rules import (
    Context,
    Faults,
    Json,
    close,
    distinct,
    equal,
    holds,
    within,
)


def _choice(plan: Json, documents: int) -> Faults:
    for name in ("replace", "keep"):
        yield from distinct("DOC-13", f"$.{name}[{{}}]", plan[name])
    replaced = set(plan["replace"])
    for n, name in enumerate(plan["keep"]):
        yield from holds("DOC-13", f"$.keep[{n}]", name not in replaced, "it is also replaced")
    yield from holds(
        "DOC-13", "$.k", plan["k"] < documents, f"there are only {documents} documents"
    )
    recall, space = plan["recall"], plan["space"]
    loss = recall["full"] - recall["mixed"]
    yield from close("DOC-13", "$.recall.loss", recall["loss"], loss, "full - mixed is")
    yield from within(
        "DOC-13", "$.space.saved", space["saved"], 0, space["full"], "as a part of full"
    )
    yield from holds("DOC-13", "$.space.full", space["full"] > 0, "it must be above 0")
    if space["full"] > 0:
        share = space["saved"] / space["full"]
        yield from close("DOC-13", "$.space.share", space["share"], share, "saved / full is")
    if space["unit"] == "documents":
        for name, count in (("full", documents), ("saved", len(plan["replace"]))):
            yield from equal("DOC-13", f"$.space.{name}", space[name], count, "the ids number")


def _curve(plan: Json, documents: int) -> Faults:
    recall, count = plan["recall"], len(plan["replace"])
    known = [
        (0, {"share": 0, "recall": recall["full"], "loss_bound": 0}),
        (
            count,
            {
                "share": plan["space"]["share"],
                "recall": recall["mixed"],
                "loss_bound": recall["loss_bound"],
            },
        ),
    ]
    steps = [point["replaced"] for point in plan["curve"]]
    for step, values in known:
        yield from holds(
            "DOC-13", "$.curve", step in steps, f"it has no point with {step} replaced"
        )
        for name, value in values.items() if step in steps else ():
            n = steps.index(step)
            yield from close(
                "DOC-13", f"$.curve[{n}].{name}", plan["curve"][n][name], value, "the plan has"
            )
    before = {"replaced": -1, "share": 0}
    for n, point in enumerate(plan["curve"]):
        path, rising = f"$.curve[{n}]", before["replaced"] < point["replaced"] <= documents
        yield from holds(
            "DOC-13", f"{path}.replaced", rising, f"it must rise, from 0 to at most {documents}"
        )
        yield from within(
            "DOC-13", f"{path}.share", point["share"], before["share"], 1, "on a rising curve"
        )
        limit = plan["max_recall_loss"] if point["replaced"] <= count else math.inf
        bounds = recall["full"] - point["recall"], limit
        basis = "with this recall and max_recall_loss"
        yield from within("DOC-13", f"{path}.loss_bound", point["loss_bound"], *bounds, basis)
        before = point


def _hashes(plan: Json) -> Faults:
    for name, other in (("space_hash", "frame"), ("compressed_corpus_hash", "full_corpus_hash")):
        together = (plan[name] is None) == (plan[other] is None)
        yield from holds(
            "DOC-8", f"$.{name}", together, f"it is null when {other} is, and only then"
        )
    full, compressed = plan["full_corpus_hash"], plan["compressed_corpus_hash"]
    message = "records are matched by their texts, and this plan had none"
    yield from holds("DOC-8", "$.required", full or not plan["required"], message)
    if full and compressed:
        agrees = (compressed == replaced_hash(full, [])) == (not plan["replace"])
        yield from holds(
            "DOC-8", "$.compressed_corpus_hash", agrees, "it is not of these replacements"
        )


def faults(plan: Json, context: Context) -> Faults:
    documents = len(plan["replace"]) + len(plan["keep"])
    yield from _choice(plan, documents)
    yield from _curve(plan, documents)
    yield from _hashes(plan)
    yield from space_faults(plan, context)
