"""A toy model, a small data folder, and the profile computed again with scikit-learn."""

import json
import random
import re
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.cluster import AgglomerativeClustering
from sklearn.covariance import LedoitWolf

from semgauge.studies import Lab, reproduce
from semgauge.text.models.loading import DEFAULT_MODEL, Model

WIDTH = 24
REVISION = "0" * 40
DRAWS = 12
NOVELS = ["Pride_and_Prejudice", "Tale_of_Two_Cities", "Moby_Dick", "Frankenstein"]
AXES = ["coherence", "consistency", "fluency", "relevance"]


@cache
def _word(model, word):
    return np.random.default_rng(zlib.crc32(f"{model} {word}".encode())).normal(0.15, 1, WIDTH)


class BagOfWords:
    """Sentences are alike when they share words. Models differ, but not wholly."""

    window = budget = 10_000

    def __init__(self, model):
        self.name = model.name

    def count(self, texts):
        return [len(text.split()) for text in texts]

    def encode_all(self, batches):
        return map(self.encode, batches)

    def encode(self, texts):
        words = [re.findall(r"\w+", text.lower()) or ["?"] for text in texts]
        return np.array([sum(_word("", w) + _word(self.name, w) / 2 for w in t) for t in words])


class Oracle:
    """Shares no code with the package."""

    def __init__(self, data):
        self.data = data
        self.baseline = (data / "paper_benchmark/baseline.txt").read_text().splitlines()
        self.passages = {r["id"]: r["text"] for r in self.rows("paper_benchmark/passages.jsonl")}

    def rows(self, file):
        return [json.loads(line) for line in (self.data / file).read_text().splitlines()]

    def vectors(self, text, model=DEFAULT_MODEL.name):
        sentences = re.split(r"(?<=\.)\s+", text.strip()) if isinstance(text, str) else text
        x = BagOfWords(Model(model, REVISION)).encode(sentences)
        return x / np.linalg.norm(x, axis=1, keepdims=True)

    @cache  # noqa: B019  There is one oracle, and it lives as long as the tests.
    def _fitted(self, baseline, model):
        return LedoitWolf().fit(self.vectors(baseline, model))

    def distances(self, x, baseline=None, model=DEFAULT_MODEL.name):
        return np.sqrt(self._fitted(tuple(baseline or self.baseline), model).mahalanobis(x))

    def quanta(self, x, tau=0.7):
        if len(x) == 1:
            return x
        clustering = AgglomerativeClustering(
            None, metric="cosine", linkage="average", distance_threshold=1 - tau
        )
        labels = clustering.fit_predict(x)
        c = np.array([x[labels == label].mean(axis=0) for label in set(labels)])
        return c / np.linalg.norm(c, axis=1, keepdims=True)

    def profile(self, text, baseline=None, model=DEFAULT_MODEL.name, tau=0.7, ridge=0, nearest=2):
        x = self.vectors(text, model)
        c = self.quanta(x, tau)
        novelty = np.log1p(self.distances(x.mean(axis=0)[None], baseline, model)[0])
        if len(c) == 1:
            return np.array([novelty, 0, 1])
        p = np.linalg.eigvalsh(np.cov(c.T)).clip(1e-300) + ridge
        p /= p.sum()
        mean = c.mean(axis=0) / np.linalg.norm(c.mean(axis=0))
        breadth = np.exp(-p @ np.log(p)) * np.mean(1 - c @ mean)
        neighbour = np.sort(c @ c.T)[:, -1 - min(nearest, len(c) - 1)]
        return np.array([novelty, breadth, neighbour.mean()])

    def table(self, **options):
        return np.array([self.profile(text, **options) for text in self.passages.values()])

    def s_rank(self, table, weights=(0.5, 3, 1)):
        ranks = 0.05 + 0.95 * rankdata(table.round(5), axis=0) / len(table)
        return np.exp(np.average(np.log(ranks), axis=1, weights=weights))

    def s_minmax(self, table):
        z = (table - table.min(axis=0)) / np.ptp(table, axis=0)
        return (z[:, 0] ** 0.5 * z[:, 1] ** 3 * z[:, 2]) ** (1 / 4.5)

    def passed(self, scores):
        def of(prefix):
            return [s for n, s in zip(self.passages, scores, strict=True) if n.startswith(prefix)]

        pairs = [("multi", "single"), ("coherent", "bag")]
        pairs += [(higher, "generic") for higher in ("single", "multi", "wiki")]
        return sum(a > b + 1e-9 for high, low in pairs for a in of(high) for b in of(low))

    def chapters(self):
        books = [(self.data / f"gutenberg/{name}.txt").read_text() for name in NOVELS]
        books.append((self.data / "gutenberg/Sherlock_Holmes.txt").read_text())
        bodies = [book.split("***")[2] for book in books]
        return [["Chapter " + c for c in body.split("Chapter ")[1:]] for body in bodies]


def _write_data(folder):
    rng = random.Random(1)

    def text(sentences, vocabulary=12, words=5, topic=None):
        topic = topic or "".join(rng.choices("bcdfghjklm", k=6))
        pool = [topic + a + b for a in "aeiouy" for b in "nprstvwz"][:vocabulary]
        lines = (" ".join(rng.choices(pool, k=words + rng.randrange(3))) for _ in range(sentences))
        return " ".join(line.capitalize() + "." for line in lines)

    def write(file, content):
        (folder / file).parent.mkdir(exist_ok=True)
        rows = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (folder / file).write_text(rows + "\n")

    passages = {"generic_filler": text(5)}
    for kind, count, vocabulary in [("single", 3, 9), ("multi", 5, 30), ("wiki", 3, 16)]:
        passages |= {f"{kind}_{i}": text(5, vocabulary) for i in range(count)}
    passages |= {"coherent_0": text(5, 20), "bag_5": text(5, 48), "bag_7": text(7, 48)}
    passages["paraphrase_0"] = passages["single_0"].replace(". ", " indeed. ")
    passages["triplication_0"] = " ".join([passages["single_0"]] * 3)
    passages |= {"stress_one": text(1), "stress_two": f"{text(1)} {text(1)}"}
    write("paper_benchmark/passages.jsonl", [{"id": k, "text": v} for k, v in passages.items()])
    write("paper_benchmark/baseline.txt", "\n".join(text(1, 20, topic="plain") for _ in range(12)))
    genres = ["poetry", "poetry", "dialogue", "code_comments"]
    write("paper_benchmark/genres.jsonl", [{"genre": g, "text": text(4, 20)} for g in genres])
    write("arxiv/test.jsonl", [{"text": text(n, 20)} for n in (3, 6)])
    for name in [*NOVELS, "Sherlock_Holmes"]:
        parts = (f"Chapter {n}\n\n{text(rng.randrange(8, 16), 48, 30, name[:8])}" for n in range(5))
        body = "\n\n".join(parts)
        mark = "OF THE PROJECT GUTENBERG EBOOK ***"
        write(f"gutenberg/{name}.txt", f"Licence.\n*** START {mark}\n{body}\n*** END {mark}\nMore.")
    for file, count in [("stsb/validation.jsonl", 320), ("sick/sick.jsonl", 60)]:
        pairs = [[text(1, 10, topic="pair") for _ in "ab"] for _ in range(count)]
        shared = [len(set(a.lower()[:-1].split()) & set(b.lower()[:-1].split())) for a, b in pairs]
        write(
            file,
            [
                {"sentence1": a, "sentence2": b, "score": min(5, n + 2 * rng.random())}
                for (a, b), n in zip(pairs, shared, strict=True)
            ],
        )
    articles = [
        {
            "article": text(rng.randrange(12, 24), 30, topic=topic),
            "summaries": [
                {"system": system, "summary": text(rng.randrange(2, 6), 30, topic=topic)}
                | {axis: rng.uniform(1, 5) for axis in AXES}
                for system in ("M1", "M2", "M11", "M20", "M23")
            ],
            "reference": text(1, 30, 9, topic),
        }
        for topic in (f"news{letter}" for letter in "abcdefgh")
    ]
    write("summeval/summeval.jsonl", articles)
    news = [{"article": a["article"], "reference": a["reference"]} for a in articles]
    write("frank/validation.jsonl", [{"dataset": "bbc", **row} for row in news * 2])


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    _write_data(folder)
    return folder


@pytest.fixture(scope="session")
def oracle(data):
    return Oracle(data)


@pytest.fixture
def toy_model(monkeypatch):
    monkeypatch.setattr("semgauge.text.models.embedding.load_encoder", BagOfWords)
    monkeypatch.setattr(
        "semgauge.studies.kit.lab.resolve_model", lambda name: Model(name, REVISION)
    )
    return Model(DEFAULT_MODEL.name, REVISION)


class Outcome:
    def __init__(self, report):
        self.report, self.document = report, report.document

    def claim(self, words):
        [found] = [claim for claim in self.document["claims"] if words in claim["claim"]]
        return found

    def values(self, words, method="spec"):
        return self.claim(words)[method]["values"]

    def rows(self, words):
        [table] = [table for table in self.document["tables"] if words in table["title"]]
        return table["rows"]

    def row(self, words, first):
        return next(row[1:] for row in self.rows(words) if row[0] == first)


@pytest.fixture
def study(data, toy_model, monkeypatch):
    """Runs a study on the small data, and checks that its result is a valid stored document."""
    from semgauge.spec.documents import validate_document

    for name in ("ordinal.DRAWS", "stability.DRAWS", "paper.corners.DRAWS"):
        monkeypatch.setattr(f"semgauge.studies.{name}", DRAWS)

    def run(name, folder=data, **options):
        report = reproduce(name, Lab(folder, **options))
        validate_document(json.loads(json.dumps(report.document, allow_nan=False)), name)
        return Outcome(report)

    return run


@pytest.fixture
def paper_data():
    folder = Path(__file__).parents[3] / "shared" / "data"
    if not (folder / "paper_benchmark").is_dir():
        pytest.skip("needs the paper's data in ../shared/data")
    return folder
