"""Making a summary of a given length, or the shortest that passes the checksum."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from semgauge.reference import dpp
from semgauge.reference.baseline import distances
from semgauge.spec.errors import InputError
from semgauge.summaries.claims import in_context, main_points
from semgauge.summaries.compressing import selection, tuned
from semgauge.summaries.pairs import Given, Pair
from semgauge.summaries.records.record import checksum_many
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.statements import Statement, sentences
from semgauge.summaries.verifying.assertions import as_read
from semgauge.summaries.verifying.evidence import Evidence
from semgauge.text.document import as_written
from semgauge.text.english.clauses import leans
from semgauge.text.english.tokens import WORD, count_words, has_stop
from semgauge.text.measuring.profiles import fitted_baseline
from semgauge.text.models.abstractive import DEFAULT_SUMMARISER, resolve_summariser, summarise
from semgauge.text.models.embedding import Progress, embed
from semgauge.text.models.loading import Model
from semgauge.text.reading.parsing import parse

METHODS = ("truncation", "lead", "centroid", "mmr", "dpp", "tuned", "abstractive")
AUTO_RATIOS = (0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.65, 0.8)
MAX_SENTENCES = 20_000  # MMR, DPP and tuned extraction compare each pick with every sentence.


@dataclass(frozen=True)
class Compressed:
    """A summary, and its compression record if one was asked for or needed."""

    text: str
    method: str  # as a compression record names it
    ratio: float  # of words, as it came out
    record: Document | None = None


def _joined(chosen: Iterable[Statement]) -> str:
    """A sentence with no stop gets a paragraph of its own, lest it run into the next."""
    return "".join(s.text + (" " if has_stop(s.text) else "\n\n") for s in chosen).strip()


def _prose(pair: Pair) -> list[Statement]:
    """Without code and withdrawn text. Each block opens with its context, such as its speaker."""
    shown = (s for s in pair.source_sentences if s.block.prose)
    return [replace(s, text=in_context(s, s.text)) if s.opens else s for s in shown]


def _leading(text: Sequence[Statement], budget: int) -> Sequence[Statement]:
    ends = np.cumsum([count_words(s.text) for s in text])
    return text[: max(1, int((ends <= budget).sum()))]


def _truncated(source: str, budget: int) -> str:
    return source[: next(islice(WORD.finditer(source), budget - 1, None)).end()].strip()


def _offers(
    pair: Pair, text: Sequence[Statement], method: str, taken: set[int], settings: Settings,
    progress: Progress | None,
) -> Iterator[list[int]]:  # fmt: skip
    """Sets of sentences, best first."""
    frame = settings.frame
    x = embed([s.text for s in text], frame.model, progress=progress)
    # It also fills the budget when another method has nothing more to offer.
    central = ([n] for n in selection.centroid_order(x))
    if method == "tuned":
        words = np.array([count_words(s.text) for s in text], dtype=float)
        if pair.claims:
            index = Evidence(pair.assertions)
            tiers = [[index.cover(as_read(claim.text, index)) for claim in pair.claims]]
        else:
            y = embed([point.piece for point in pair.points], frame.model, progress=progress)
            points = main_points(pair.source, pair.points, y, settings.salience)
            openers = [n for n, s in enumerate(text) if s.opens]
            tiers = [[[point.place] for point in points], [[n] for n in openers]]
        return chain(
            *(tuned.cheapest_claims(needs, words, taken) for needs in tiers),
            tuned.widest_cover(x, words, settings.thresholds.match, taken),
            central,
        )
    if method == "dpp":
        order = selection.dpp_order(x, dpp.qualities(distances(x, fitted_baseline(frame))))
        return chain(([n] for n in order), central)
    return ([n] for n in selection.mmr_order(x)) if method == "mmr" else central


def _extract(
    pair: Pair, method: str, budget: int, settings: Settings, progress: Progress | None
) -> str:
    if method == "truncation":
        return _truncated(pair.source, budget)
    alone = [replace(s, text=in_context(s, s.text)) for s in pair.assertions]
    text = alone or _prose(pair)
    if method == "lead":
        return _joined(_leading(text, budget))
    if len(text) > MAX_SENTENCES:
        raise InputError(
            f"the text has {len(text):,} sentences, and {method} takes {MAX_SENTENCES:,} at most;"
            " compress its parts one by one"
        )
    texts = [s.text for s in text]
    words = list(map(count_words, texts))
    shortest = min(words)
    taken: set[int] = set()
    said: set[str] = set()
    best: list[int] = []
    for offer in _offers(pair, text, method, taken, settings, progress):
        best = best or offer
        if method == "tuned":  # Alone, a "he" would fall to whoever the extract names before it.
            offer = sorted({*offer, *(n - 1 for n in offer if n and leans(texts[n]))} - taken)
        cost = sum(words[n] for n in offer)
        if cost <= budget and not said.issuperset(texts[n] for n in offer):
            taken.update(offer)
            said.update(texts[n] for n in offer)
            budget -= cost
        if budget < shortest:
            break
    return _joined(text[n] for n in sorted(taken or best))


def _abstracts(
    pairs: Sequence[Pair], budgets: Sequence[int], model: Model, progress: Progress | None
) -> list[str]:
    """What the model wrote, cut to whole sentences within the budget."""
    jobs = [([s.text for s in _prose(p)], n) for p, n in zip(pairs, budgets, strict=True)]
    results = []
    for parts in summarise(jobs, model, progress=progress):
        kept: list[Statement] = []
        spare = 0
        for written, share in parts:
            stated = sentences(parse(written))
            whole = stated if stated and has_stop(stated[-1].text) else stated[:-1] or stated
            chosen = _leading(whole, share + spare)
            spare += share - sum(count_words(s.text) for s in chosen)
            kept += chosen
        results.append(_joined(kept))
    return results


def _compress(
    pairs: Sequence[Pair],
    method: str,
    ratio: float,
    settings: Settings,
    model: Model | str | Path,
    progress: Progress | None,
) -> list[Compressed]:
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    if not 0 < ratio <= 1:
        raise InputError(f"the ratio must be above 0 and at most 1, not {ratio}")
    lengths = [count_words(pair.source) for pair in pairs]
    budgets = [max(1, math.floor(ratio * length + 1e-9)) for length in lengths]
    if method == "abstractive":
        pinned = model if isinstance(model, Model) else resolve_summariser(model)
        name = f"abstractive({Path(pinned.name).name if pinned.is_folder else pinned.name})"
        texts = _abstracts(pairs, budgets, pinned, progress)
    else:
        name = method if method == "truncation" else f"extractive({method})"
        jobs = zip(pairs, budgets, strict=True)
        texts = [_extract(pair, method, budget, settings, progress) for pair, budget in jobs]
    return [
        Compressed(text, name, count_words(text) / length)
        for text, length in zip(texts, lengths, strict=True)
    ]


def compress_many(
    texts: Sequence[str],
    method: str = "tuned",
    ratio: float = 0.1,
    settings: Settings | None = None,
    *,
    model: Model | str | Path = DEFAULT_SUMMARISER,
    progress: Progress | None = None,
) -> list[Compressed]:
    """`compress` for each text. An abstractive model is much faster on many at once."""
    if isinstance(texts, str):
        raise TypeError("give a list of texts, not one text")
    pairs = [Pair.new(text, "", where=f"text {n}") for n, text in enumerate(texts, 1)]
    return _compress(pairs, method, ratio, settings or Settings.new(), model, progress)


def passes(record: Document) -> bool:
    """Usable as a stand-in or, where there is no corpus to stand in, faithful and complete."""
    names = ["usable_as_standin"] if record["corpus"] else ["faithful", "complete"]
    return all(record[name] for name in names)


def compress(
    text: str,
    method: str = "tuned",
    ratio: float | str = 0.1,
    settings: Settings | None = None,
    *,
    claims: Given = None,
    model: Model | str | Path = DEFAULT_SUMMARISER,
    with_record: bool = False,
    id: str | int = 1,
    where: str = "the text",
    progress: Progress | None = None,
) -> Compressed:
    """A summary of at most `ratio` of the text's words; but never less than one sentence.

    With `ratio="auto"`, the first of `AUTO_RATIOS` whose record `passes`. If none does, the
    result is the whole text, with the method "none".
    """
    chosen = settings or Settings.new()
    pair = Pair.new(text, "", id=id, claims=claims, where=where)

    def checked(result: Compressed) -> Compressed:
        made = replace(pair.with_summary(result.text), method=result.method)
        return replace(result, record=next(checksum_many([made], chosen, progress=progress)))

    if not isinstance(ratio, str):
        [result] = _compress([pair], method, ratio, chosen, model, progress)
        return checked(result) if with_record else result
    if ratio != "auto":
        raise InputError(f"the ratio must be a number such as 0.25, or auto, not {ratio[:40]!r}")
    if chosen.nli is None or chosen.faithful_only:
        raise InputError("a ratio of auto needs all five layers")
    for step in AUTO_RATIOS:
        result = checked(*_compress([pair], method, step, chosen, model, progress))
        if result.record and passes(result.record):
            return result
    return checked(Compressed(as_written(text).strip(), "none", 1.0))
