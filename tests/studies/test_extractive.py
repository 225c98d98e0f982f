import json
import shutil
from collections import Counter

import numpy as np
from pytest import approx
from scipy.stats import wilcoxon

from semgauge.studies.paper.extracts import rouge


def unigram_f1(reference, summary):
    a, b = (Counter(text.lower().replace(".", "").split()) for text in (reference, summary))
    return 2 * (a & b).total() / (a.total() + b.total())


def three_sentences(oracle, article):
    """By DPP, MMR, centroid and lead, each from its definition."""
    x = oracle.vectors(article)
    d = oracle.distances(x)
    q = np.exp((d - d.mean()) / d.std())
    kernel = np.outer(q, q) * np.maximum(0, x @ x.T)
    relevance = x @ x.mean(axis=0) / np.linalg.norm(x.mean(axis=0))
    gains = {
        "DPP": lambda i, s: np.linalg.det(kernel[np.ix_([*s, i], [*s, i])]),
        "MMR": lambda i, s: relevance[i] / 2 - max((x[i] @ x[j] for j in s), default=0) / 2,
        "centroid": lambda i, s: relevance[i],
        "Lead-3": lambda i, s: -i,
    }
    sentences, summaries = article.split(". "), {}
    for method, gain in gains.items():
        picks = []
        for _ in range(3):
            picks.append(max((gain(i, picks), i) for i in range(len(x)) if i not in picks)[1])
        summaries[method] = " ".join(sentences[i] for i in picks)
    return summaries


def test_rouge_in_closed_form():
    scores = rouge("The cats sat down", ["down the cat sat"])
    assert scores[0] == approx([1, 2 / 3, 3 / 4])


def test_extractive_on_the_stand_in(study, oracle):
    found, articles = study("extractive"), oracle.rows("frank/validation.jsonl")[:8]
    summaries = [three_sentences(oracle, row["article"]) for row in articles]
    scores = {
        method: [
            unigram_f1(a["reference"], s[method]) for a, s in zip(articles, summaries, strict=True)
        ]
        for method in summaries[0]
    }
    for method, values in scores.items():
        assert found.row("At 3 sentences", method)[1] == approx(np.mean(values), abs=1e-5)
    p = wilcoxon(np.round(np.subtract(scores["DPP"], scores["MMR"]), 9)).pvalue
    assert found.row("At 3 sentences", "MMR")[4] == approx(p, abs=1e-5)
    assert found.document["notes"][0].startswith("8 articles: the BBC articles of FRANK")
    assert found.claim("ROUGE-1, 2 and L at 3")["status"] == "not_run"


def test_with_xsum_the_printed_tables_are_tested(study, oracle, data, tmp_path):
    shutil.copytree(data / "paper_benchmark", tmp_path / "paper_benchmark")
    articles = oracle.rows("frank/validation.jsonl")[:8]
    rows = [*articles, {"article": "", "reference": "Nothing."}]
    (tmp_path / "xsum").mkdir()
    (tmp_path / "xsum/test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = study("extractive", tmp_path)
    assert found.values("Articles", "author")[0] == 8
    lead = [unigram_f1(a["reference"], " ".join(a["article"].split(". ")[:3])) for a in articles]
    assert found.values("ROUGE-1, 2 and L at 3", "author")[12] == approx(np.mean(lead), abs=1e-5)
