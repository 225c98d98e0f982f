"""Compression records for people to read: as terminal text, and as one HTML page."""

import textwrap
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import jinja2

from semgauge.spec.printable import printable
from semgauge.summaries.records.settings import Document
from semgauge.summaries.records.verdicts import VERDICTS
from semgauge.summaries.statements import under
from semgauge.summaries.verifying.rules import RULES

_WIDTH = 100
_ANSWERS = {True: "yes", False: "no", None: "unknown"}
_HEADINGS = {
    "sentences": ("Summary sentences that the source does not support", "source"),
    "claims": ("Claims that the summary lost or changed", "summary"),
}


def refused(record: Document, part: str) -> list[Document]:
    """Those of a record's `sentences` or `claims` that layer 5 did not find supported, or kept."""
    checked = (s for s in record[part] if s["verification"])
    return [s for s in checked if not s.get("kept", s["verification"]["status"] == "supported")]


def _faults(check: Document) -> Iterator[tuple[str, str]]:
    if clause := check.get("clause"):
        yield "at fault", clause
    if rule := check.get("rule"):
        yield "rule", f"{rule}: {RULES[rule].message}" if rule in RULES else rule


def _quoted(sentence: Document) -> str:
    return under(sentence.get("context", ()), sentence["text"])


def why_not(reasons: Iterable[Document]) -> str:
    return "; ".join(
        r["message"] + (f": {', '.join(r['ids'])}" if r["ids"] else "") for r in reasons
    )


def _verdicts(record: Document) -> Iterator[tuple[str, str, str]]:
    for name in VERDICTS:
        yield name, _ANSWERS[record[name]], why_not(record["reasons"][name])
    if regression := record.get("regression"):
        yield (
            "no_regression",
            _ANSWERS[not regression["regressed"]],
            why_not(regression["findings"]),
        )


def _queries(record: Document) -> str:
    def change(query: Document) -> str:
        if query["source_rank"]:
            return f"{query['id']} rank {query['source_rank']} to {query['summary_rank']}"
        return f"{query['id']} cosine {query['source_cosine']:.2f} to {query['summary_cosine']:.2f}"

    return ", ".join(map(change, record["queries"])) or "not run: no queries"


def _layers(record: Document) -> Iterator[tuple[str, str]]:
    if drift := record["layer1_drift"]:
        band = "no band for this model; calibrate one"
        if drift["band"]:
            band = "{}; the band is {:.2f} to {:.2f}".format(drift["status"], *drift["band"])
        yield "1 drift", f"cosine {drift['cosine']:.3f} ({band})"
        layer2, bar = record["layer2_neighborhood"], record["thresholds"]["bar"]
        overlap = layer2 and f"overlap@{layer2['k']} {layer2['overlap']:.2f} (the bar is {bar:.2f})"
        yield "2 neighbours", overlap or "not run: it needs a corpus"
        yield "3 queries", _queries(record)
        survived = record["layer4_claim_preservation"].values()
        yield "4 claims", f"{sum(survived)} of {len(survived)} have a near match in the summary"
    counts = [
        f"{len(record[part]) - len(refused(record, part))} of {len(record[part])} {part} {word}"
        for part, word in (("sentences", "supported"), ("claims", "kept"))
        if record[part]
    ]
    supported = ", ".join(counts) or "nothing is supported"
    yield "5 verification", f"{supported} ({record['nli']['name']})" if record["nli"] else "off"
    if loss := record["summary_loss"]:
        falls = (
            f"{n} {-loss[f'delta_{n}'] + 0:+.2f}" for n in ("novelty", "breadth", "integration")
        )
        yield "profile", f"{', '.join(falls)}, quanta {-loss['delta_quanta']:+d}"


def _residual(record: Document) -> list[tuple[str, str]]:
    residual = record["residual"] or {"sentences": [], "probes": []}
    found = (*residual["sentences"], *residual["probes"])
    return [(f"{s.get('id', 'probe')} {s['cosine']:+.2f}", s["text"]) for s in found]


def _line(label: str, text: str, width: int) -> str:
    head = f"  {printable(label):<{width - 3}} "
    wrapped = textwrap.fill(
        printable(text), _WIDTH, initial_indent=head, subsequent_indent=" " * width
    )
    return wrapped or head.rstrip()


def _terminal_lines(record: Document) -> Iterator[str]:
    yield printable(
        f"{record['source_doc_id']}: the summary has {record['ratio']:.0%} of its words"
    )
    for name, answer, why in _verdicts(record):
        yield _line(f"{name:<18} {answer}", why, 30)
    for part, (heading, other) in _HEADINGS.items():
        if found := refused(record, part):
            yield f"\n{heading}"
        for statement in found:
            check = statement["verification"]
            yield _line(f"{statement['id']} {check['status']}", statement["text"], 22)
            yield from (_line(f"  {name}", text, 22) for name, text in _faults(check))
            for sentence in check["evidence"]:
                yield _line(f"  {other} {sentence['id']}", _quoted(sentence), 22)
    if passed_over := record.get("passed_over"):
        yield "\nPassed over, as asserting nothing"
        yield from (_line(f"{s['id']} {s['why']}", s["text"], 22) for s in passed_over)
    yield "\nLayers"
    yield from (_line(name, text, 22) for name, text in _layers(record))
    if hints := _residual(record):
        yield "\nAlong the residual, so perhaps dropped"
        yield from (_line(name, text, 22) for name, text in hints)


def record_text(record: Document) -> str:
    """The verdicts, and each refused statement beside its evidence. Safe for a terminal."""
    return "\n".join(_terminal_lines(record))


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    parts = {"verdicts": _verdicts, "layers": _layers, "residual": _residual, "refused": refused}
    more = {"faults": _faults, "quoted": _quoted, "headings": _HEADINGS}
    return environment.get_template(name, globals={**parts, **more})


def records_html(records: Iterable[Document]) -> Iterator[str]:
    """A self-contained page, in pieces, so that any number of records can stream through."""
    return template("records.html.jinja").generate(records=records)
