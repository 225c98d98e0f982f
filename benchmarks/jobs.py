"""The jobs that `commands.py` times. Each writes its input into the current folder."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import usual
from matplotlib.figure import Figure
from sentence_transformers import CrossEncoder, SentenceTransformer
from timing import write_rows
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from semgauge import conformance, plots, relate_doc, studies, summaries
from semgauge.spec.documents import load_document
from semgauge.studies import paper
from semgauge.summaries.records import samples
from semgauge.summaries.records.calibration import CONTRADICTIONS
from semgauge.text import Frame, profile_rows, read_rows, read_text, segment
from semgauge.text.models.judges.nli import DEFAULT_NLI

SEED = 9001
FRAME = Frame.default()
WRITER = "google-t5/t5-small"


@dataclass(frozen=True)
class Job:
    words: str
    call: Callable[[], object]
    usual: Callable[[], object] | None = None


@dataclass(frozen=True)
class Material:
    sentences: Sequence[str]

    @cached_property
    def model(self) -> Any:
        return SentenceTransformer(FRAME.model.name, revision=FRAME.model.revision)

    @cached_property
    def nli(self) -> Any:
        return CrossEncoder(DEFAULT_NLI.name, revision=DEFAULT_NLI.revision).float()

    @cached_property
    def writer(self) -> tuple[Any, Any]:
        """The usual way's tokenizer and model. Ours is loaded here too."""
        summaries.compress("This loads the model.", "abstractive", model=WRITER)
        return AutoTokenizer.from_pretrained(WRITER), AutoModelForSeq2SeqLM.from_pretrained(WRITER)

    @cached_property
    def baseline(self) -> usual.Baseline:
        return usual.fit_baseline(self.model.encode(list(FRAME.baseline)))

    def texts(self, count: int, length: int) -> list[str]:
        """Also written to texts.jsonl. The novel starts again if it is too short."""
        rows = np.resize(np.array(self.sentences, dtype=object), (count, length))
        texts = [" ".join(row) for row in rows]
        write_rows("texts.jsonl", ({"text": text} for text in texts))
        return texts

    def text(self, length: int) -> None:
        Path("text.txt").write_text(self.texts(1, length)[0], encoding="utf-8")


def drain(items: Iterable[object]) -> None:
    deque(items, maxlen=0)


def reports(count: int) -> list[dict[str, str]]:
    """RELATE-DOC documents with their reworded summaries."""
    sample = samples.documents(count, seed=SEED, words=450)
    return [{"source": d["source"], "summary": rows[1]["summary"]} for d, rows in sample]


def profile(material: Material, count: int) -> Job:
    texts, model, baseline = material.texts(count, 40), material.model, material.baseline
    return Job(
        "profile texts.jsonl --json",
        lambda: drain(profile_rows(read_rows("texts.jsonl"))),
        lambda: [usual.coordinates(model.encode(segment(t)), baseline, FRAME.tau) for t in texts],
    )


def segments(material: Material, count: int) -> Job:
    material.text(count)
    return Job("segment text.txt", lambda: segment(read_text("text.txt")))


def frame(material: Material, count: int) -> Job:
    texts = material.texts(count, 10)
    return Job(
        "frame new --reference texts.jsonl -o frame.json",
        lambda: Frame.new(reference=texts).save("frame.json"),
    )


def plot(material: Material, count: int) -> Job:
    texts = {str(n): text for n, text in enumerate(material.texts(count, 10))}
    model, baseline = material.model, material.baseline

    def plainly() -> None:
        vectors = (model.encode(segment(text)) for text in texts.values())
        points = np.array([usual.coordinates(x, baseline, FRAME.tau) for x in vectors])
        figure = Figure()
        figure.add_subplot().scatter(points[:, 0], points[:, 1], c=points[:, 2])
        figure.savefig("b.png")

    return Job(
        "plot space texts.jsonl -o a.png", lambda: plots.plot("space", texts, "a.png"), plainly
    )


def compress(method: str, material: Material, count: int) -> Job:
    material.text(count)
    text, model, baseline = read_text("text.txt"), material.model, material.baseline
    writer = material.writer if method == "abstractive" else ()
    plainly: dict[str, Callable[[], object]] = {
        "tuned": lambda: usual.central(model.encode(segment(text))),
        "dpp": lambda: usual.extract(model.encode(segment(text)), baseline),
        "abstractive": partial(usual.abstract, text, *writer),
    }
    return Job(
        f"compress text.txt --method {method} --model {WRITER}",
        lambda: summaries.compress(read_text("text.txt"), method, model=WRITER),
        plainly[method],
    )


def checksum_pairs(material: Material, count: int) -> Job:
    rows, models = reports(count), (material.model, material.nli)
    write_rows("pairs.jsonl", rows)
    return Job(
        "checksum --pairs pairs.jsonl --json",
        lambda: drain(summaries.checksum_many(summaries.read_pairs("pairs.jsonl"))),
        lambda: [
            usual.checksum(segment(r["source"]), segment(r["summary"]), *models) for r in rows
        ],
    )


def checksum_long(material: Material, count: int) -> Job:
    [report] = reports(1)
    source = f"{material.texts(1, count)[0]}\n\n{report['source']}"
    Path("source.txt").write_text(source, encoding="utf-8")
    Path("summary.txt").write_text(report["summary"], encoding="utf-8")
    quick = summaries.Settings.new(faithful_only=True)
    return Job(
        "checksum source.txt summary.txt --faithful-only",
        lambda: summaries.checksum(source, report["summary"], quick),
    )


def calibrate(material: Material, count: int) -> Job:
    texts = material.texts(count, 2)
    write_rows("pairs.jsonl", ({"source": text, "summary": segment(text)[0]} for text in texts))
    relate_doc.corrupt("This loads the parser.")
    model = material.model

    def plainly() -> object:
        pairs = [(text, segment(text)[0]) for text in texts]
        corrupted = (relate_doc.corrupt(s, text, variants=CONTRADICTIONS) for text, s in pairs)
        made = [[row["summary"] for row in each.rows] for each in corrupted]
        return usual.gate([[*pair, *wrong] for pair, wrong in zip(pairs, made, strict=True)], model)

    return Job(
        "calibrate --pairs pairs.jsonl --nli off",
        lambda: summaries.calibrate("pairs.jsonl", summaries.Settings.new(nli=None)),
        plainly,
    )


def index_plan(_: Material, count: int) -> Job:
    sources, *noise = np.random.default_rng(SEED).normal(size=(3, count, 96)).round(4)
    short, asked = ((sources + 1.5 * each).tolist() for each in noise)
    pairs = enumerate(zip(sources.tolist(), short, strict=True))
    write_rows(
        "p.jsonl", ({"id": n, "source_vector": u, "summary_vector": v} for n, (u, v) in pairs)
    )
    write_rows("q.jsonl", ({"vector": q, "relevant": n} for n, q in enumerate(asked)))
    return Job(
        "index-plan --pairs p.jsonl --queries q.jsonl --max-recall-loss 0.05",
        lambda: summaries.index_plan("p.jsonl", "q.jsonl", 0.05),
        lambda: usual.recalls(sources, np.array(short), np.array(asked)),
    )


def generate(_: Material, count: int) -> Job:
    return Job(
        f"relate-doc generate --documents {count} --seed {SEED} -o out",
        lambda: relate_doc.generate_corpus("out", count, SEED),
    )


def corrupt(material: Material, count: int) -> Job:
    material.texts(count, 4)
    relate_doc.corrupt("This loads the parser.")
    return Job(
        "relate-doc corrupt texts.jsonl", lambda: drain(relate_doc.corrupt_many("texts.jsonl"))
    )


def on_a_corpus(words: str, call: Callable[[], object], _: Material, count: int) -> Job:
    relate_doc.generate_corpus("corpus", count, SEED)
    pairs = enumerate(relate_doc.read_pairs("corpus"))
    write_rows("said.jsonl", ({"id": pair["id"], "score": n % 7 / 7} for n, pair in pairs))
    return Job(words, call)


def check(_: Material, count: int) -> Job:
    return Job(
        f"check --examples {count} -- {sys.executable} -m semgauge serve",
        lambda: conformance.check(conformance.REFERENCE, examples=count),
    )


def report(_: Material, __: int) -> Job:
    write_rows("report.json", [conformance.check(conformance.REFERENCE, examples=1)])
    return Job(
        "report report.json --as html",
        lambda: conformance.render(load_document("report.json", "report"), "html"),
    )


def reproduce(material: Material, _: int) -> Job:
    rows = [row.fields for row in read_rows(str(files(paper) / "summaries.jsonl"))]
    model, baseline = material.model, material.baseline

    def plainly() -> object:
        texts = (row[kind] for row in rows for kind in ("source", "faithful", "lossy"))
        vectors = [model.encode(segment(text)) for text in texts]
        return [usual.coordinates(x, baseline, FRAME.tau) for x in vectors if len(x) > 2]

    return Job("reproduce signatures -o out", lambda: studies.reproduce("signatures"), plainly)


def fixed(words: str, call: Callable[[], object]) -> Callable[[Material, int], Job]:
    return lambda *_: Job(words, call)


def corpus_job(words: str, call: Callable[[], object]) -> tuple[Callable[..., Job], int, str]:
    return partial(on_a_corpus, words, call), 50, "documents"


# The job, its small size (0 if it has only one), and what the size counts.
JOBS: dict[str, tuple[Callable[[Material, int], Job], int, str]] = {
    "segment": (segments, 5000, "sentences"),
    "profile": (profile, 1, "x 40 sentences"),
    "frame new": (frame, 100, "reference texts"),
    "plot space": (plot, 3, "x 10 sentences"),
    "checksum --pairs": (checksum_pairs, 1, "x 450 words"),
    "checksum --faithful-only": (checksum_long, 2000, "source sentences"),
    "compress": (partial(compress, "tuned"), 20, "sentences"),
    "compress --method dpp": (partial(compress, "dpp"), 20, "sentences"),
    "compress, by t5-small": (partial(compress, "abstractive"), 20, "sentences"),
    "calibrate --nli off": (calibrate, 10, "pairs"),
    "index-plan": (index_plan, 1000, "vectors and queries"),
    "relate-doc generate": (generate, 200, "documents"),
    "relate-doc corrupt": (corrupt, 30, "texts"),
    "relate-doc join": corpus_job(
        "relate-doc join corpus -o out", lambda: relate_doc.join_corpora(["corpus"], "out")
    ),
    "relate-doc pairs": corpus_job(
        "relate-doc pairs corpus", lambda: drain(relate_doc.read_pairs("corpus"))
    ),
    "relate-doc score": corpus_job(
        "relate-doc score corpus said.jsonl", lambda: relate_doc.score("corpus", "said.jsonl")
    ),
    "validate": corpus_job("validate corpus", lambda: relate_doc.validate_corpus("corpus")),
    "check, serve": (check, 2, "examples"),
    "report": (report, 0, "every check"),
    "cases export": (
        fixed("cases export -o out", lambda: conformance.export_cases("out")),
        0,
        "every case",
    ),
    "reproduce": (reproduce, 0, "signatures"),
}
