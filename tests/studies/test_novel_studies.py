"""The studies of novels, against the same figures computed with scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import spearmanr

from semgauge.studies import Lab
from semgauge.studies.paper import author, gutenberg


def greedy_by_determinants(oracle, text):
    """-> log det L_S, V and the size of S, with one determinant for each candidate."""
    x = oracle.vectors(text)
    d = oracle.distances(x)
    q, g = np.exp((d - d.mean()) / d.std()), np.maximum(0, x @ x.T)

    def log_det(matrix, subset):
        sign, value = np.linalg.slogdet(matrix[np.ix_(subset, subset)])
        return value if sign > 0 else -np.inf

    kernel, picks = np.outer(q, q) * g, [int(q.argmax())]
    while rest := [i for i in range(len(x)) if i not in picks]:
        best = max(rest, key=lambda i: log_det(kernel, [*picks, i]))
        if log_det(kernel, [*picks, best]) <= log_det(kernel, picks):
            break
        picks.append(best)
    return log_det(kernel, picks), log_det(g, picks), len(picks)


def test_dpp(study, oracle, monkeypatch, tmp_path):
    monkeypatch.setattr(gutenberg, "AUTHOR_CUT", 9)
    monkeypatch.setattr("semgauge.studies.dpp.SEARCHED_LENGTH", 5)
    found = study("dpp")
    chapters = [text.split(". ") for book in oracle.chapters() for text in book]
    lengths = [len(text) for text in chapters]
    breadth = [oracle.profile(text)[1] for text in chapters]
    log_det, volume, size = np.transpose([greedy_by_determinants(oracle, c) for c in chapters])
    volume = volume.round(9)
    assert found.values("Chapters") == [25]
    assert found.values("log-volume") == approx([spearmanr(breadth, volume)[0]], abs=1e-5)
    assert found.values("size of the selection") == approx([spearmanr(size, lengths)[0]], abs=1e-5)
    (_, xy, xz), (_, _, yz), _ = spearmanr(np.column_stack([breadth, log_det, lengths]))[0]
    partial = (xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2))
    row = found.row("Spearman", "whole")
    assert [row[1], row[3], row[4]] == approx([xy, xz, partial], abs=1e-5)

    cut = [text[:9] for text in chapters]
    ridged = [oracle.profile(text, ridge=1e-6)[1] for text in cut]
    expected = spearmanr(ridged, [greedy_by_determinants(oracle, text)[0] for text in cut])[0]
    assert found.values("log-volume", "author") == approx([expected], abs=1e-5)
    assert found.claim("Drift of V")["status"] == "reproduced"
    assert len(found.report.save(tmp_path)) == 2


def test_novels(study, oracle, monkeypatch, tmp_path):
    monkeypatch.setattr("semgauge.studies.novels.AUTHOR_CUT", 20)
    found, books = study("novels"), oracle.chapters()
    whole = np.array([oracle.profile("".join(book)) for book in books])
    scores = oracle.s_minmax(np.vstack([whole, oracle.table()]))
    assert found.values("S_minmax of") == approx([*scores[:5], scores[5:].max()], abs=1e-4)
    opening = " ".join("".join(books[2]).split()).split(". ")[:20]
    expected = oracle.profile(opening, ridge=1e-6)
    assert found.row("author's method", "Moby Dick")[2:5] == approx(expected, rel=1e-4)

    chapters = [chapter.split(". ") for chapter in books[0]]
    odd, even, full = (
        oracle.s_rank(np.array([oracle.profile(c[part]) for c in chapters]))
        for part in (slice(0, None, 2), slice(1, None, 2), slice(None))
    )
    expected = [spearmanr(odd, even)[0], spearmanr(full, [len(c) for c in chapters])[0]]
    assert found.values("tells the chapters") == approx(expected, abs=1e-5)
    assert len(found.report.save(tmp_path)) == 2


def test_tau(study, oracle, tmp_path):
    found, books = study("tau"), oracle.chapters()

    def sweep(chapters):
        vectors = [oracle.vectors(chapter) for chapter in chapters]
        taus = (0.5, 0.6, 0.7, 0.8, 0.9)
        return [np.mean([len(oracle.quanta(x, tau)) / len(x) for x in vectors]) for tau in taus]

    everything = [chapter for book in books for chapter in book]
    assert found.values("Mean density") == approx(sweep(everything), abs=1e-5)
    assert found.values("Mean density", "author") == approx(
        sweep(books[0][:3] + books[4][:3]), abs=1e-5
    )
    x = oracle.vectors(oracle.baseline)
    a = ((x @ x.T).sum() - len(x)) / (len(x) ** 2 - len(x))
    assert found.values("mean cosine") == approx([a, a + (1 - a) / 2], abs=1e-5)
    near = [np.sort(v @ v.T)[:, -2] >= 0.9 for v in map(oracle.vectors, everything)]
    assert found.values("reach cosine 0.9") == approx([np.concatenate(near).mean()], abs=1e-5)
    assert len(found.report.save(tmp_path)) == 2


@pytest.mark.parametrize(
    ("counts", "knee"),
    [([5] * 10, 0.75), ([1, 2, 5, 5, 5, 5, 5, 5, 5, 5], 0.6), ([1] * 9 + [5], 0.9)],
)
def test_the_authors_knee(counts, knee):
    assert author.grid_knee(np.array(counts)) == knee


def test_the_authors_other_rules_for_sentences():
    text = "It was a very long and dull evening.\n“Shall we go home?” No. it rained on us. Oh."
    assert author.prose_sentences(text) == [
        "It was a very long and dull evening.",
        "“Shall we go home?” No. it rained on us.",
    ]
    assert author.loose_sentences("we test it . too short. it works well .") == [
        "we test it .",
        "it works well .",
    ]


def test_a_table_of_contents_gives_no_chapters():
    contents = "".join(f"CHAPTER {n}. A title\n" for n in ("I", "II", "III"))
    bodies = [f"Chapter {n}\n\n{'word ' * 400}end" for n in (1, 2, 3)]
    assert gutenberg.chapters(contents + "\n\n".join(bodies)) == bodies


def test_a_book_without_headings_is_cut_between_paragraphs():
    paragraphs = [letter * 900 for letter in "abcde"]
    pieces = gutenberg.chapters("\n\n\n".join(paragraphs))
    assert pieces == ["\n\n".join(paragraphs[:3]), "\n\n".join(paragraphs[3:])]


def test_the_real_novels_have_the_notebooks_chapters(paper_data):
    counts = [len(novel.chapters) for novel in gutenberg.novels(Lab(paper_data))]
    assert counts == [61, 45, 132, 27, 242]
