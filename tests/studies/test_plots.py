import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import pdist
from typer.testing import CliRunner

from semgauge import plots
from semgauge.cli.app import build_app
from semgauge.spec.errors import InputError
from semgauge.text.measuring.frame import Frame

ROOT = Path(__file__).parents[2]


@pytest.fixture
def frame(toy_model, oracle):
    reference = list(oracle.passages.values())[:5]
    return Frame.new(model=toy_model, baseline=oracle.baseline, reference=reference)


@pytest.fixture
def article(oracle):
    return oracle.rows("summeval/summeval.jsonl")[0]["article"]


@pytest.fixture
def drawn(frame, monkeypatch):
    """The figure that `plot` draws, without the cost of rendering it."""
    from matplotlib.figure import Figure

    def run(kind, texts, **options):
        figure = Figure(layout="constrained")
        monkeypatch.setattr("semgauge.plots.texts.save_figure", lambda draw, _: draw(figure))
        plots.plot(kind, texts, "unused.png", options.pop("frame", frame), **options)
        return figure

    return run


def labels(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def test_space_puts_each_text_at_its_coordinates(drawn, article, oracle):
    figure = drawn("space", {"_news": article, "one": "Alone."})
    novelty, breadth, integration = oracle.profile(article)
    left, right = (axes.lines[1].get_xydata()[0] for axes in figure.axes)
    assert [*left, *right] == approx([breadth, integration, breadth, novelty], rel=1e-4)
    assert labels(figure) == ["_news", "one", "reference set"]


def test_many_texts_share_one_entry_and_a_frame_may_have_no_reference(drawn, frame, oracle):
    figure = drawn("space", oracle.passages, frame=replace(frame, reference=None))
    assert labels(figure) == ["19 texts"]
    assert figure.axes[0].lines[0].get_xdata() == approx(oracle.table()[:, 1], rel=1e-4)


def test_the_tau_curve_is_the_density_at_every_tau(drawn, article, oracle):
    taus, density = drawn("tau", {"news": article}).axes[0].lines[1].get_data()
    x = oracle.vectors(article)
    between = (taus[:-1] + taus[1:]) / 2
    assert density[:-1] == approx([len(oracle.quanta(x, tau)) / len(x) for tau in between])


def test_the_spectrum_counts_each_pair_of_quanta_once(drawn, article, oracle, monkeypatch):
    monkeypatch.setattr("semgauge.text.measuring.linkage.TILE", 4)
    figure = drawn("spectrum", {"news": article, "one": "Alone. Alone."})
    shares, edges, _ = figure.axes[0].patches[0].get_data()
    distances = pdist(oracle.quanta(oracle.vectors(article)), "cosine")
    assert shares == approx(np.histogram(distances, edges)[0] / len(distances))
    assert labels(figure)[1] == "one (one quantum)"


def test_a_trajectory_reaches_the_last_sentence(drawn, article, oracle):
    sentences = article.split(". ")
    figure = drawn("trajectory", {"news": article}, window=7)
    places = figure.axes[0].lines[0].get_xdata()
    assert places[[0, -1]] == approx([350 / len(sentences), 100 - 350 / len(sentences)])
    table = np.transpose([axes.lines[0].get_ydata() for axes in figure.axes])
    assert table[1] == approx(oracle.profile(sentences[3:10]), rel=1e-4)
    assert table[-1] == approx(oracle.profile(sentences[-7:]), rel=1e-4)


@pytest.mark.parametrize(
    ("kind", "texts", "options", "message"),
    [
        ("pie", {"a": "One."}, {}, "no plot named 'pie'"),
        ("space", {}, {}, "no text to plot"),
        ("space", {"a": " "}, {}, "a: no text"),
        ("space", {"a": "One."}, {"window": 5}, "only a trajectory"),
        ("space", {"a": "One."}, {"output": "a.txt"}, "must end in one of .png"),
        ("tau", dict.fromkeys(map(str, range(201)), "One."), {}, "at most 200 texts"),
        ("tau", {"a": "It is.\n\n" * 12_001}, {}, "a: a tau-curve takes 12,000"),
        ("trajectory", {"a": "It is. It was."}, {}, "a: a trajectory needs more segments"),
        ("trajectory", {"a": "It is. " * 9}, {"window": 2}, "at least 3 segments"),
    ],
)
def test_bad_input_is_refused_before_any_model_is_needed(kind, texts, options, message, tmp_path):
    options = {**options, "output": tmp_path / options.get("output", "a.png")}
    with pytest.raises(InputError, match=message):
        plots.plot(kind, texts, **options)
    assert list(tmp_path.iterdir()) == []


def test_names_stay_text_and_rows_with_one_id_are_all_drawn(frame, article, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame.save("frame.json")
    name = r"$\bad$ <script>"
    Path("rows.jsonl").write_text(f"{json.dumps({'id': name, 'body': article})}\n" * 2)
    words = [
        "plot",
        "tau",
        "rows.jsonl",
        "--column",
        "body",
        "--frame",
        "frame.json",
        "-o",
        "out.svg",
    ]
    assert CliRunner().invoke(build_app(), words, catch_exceptions=False).exit_code == 0
    svg = Path("out.svg").read_text()
    assert "<script>" not in svg
    assert r"$\bad$ &lt;script&gt; (2)" in svg


@pytest.mark.models
def test_the_commands_in_the_guide_draw_its_pictures(run_page, tmp_path):
    guide = (ROOT / "docs/plots.md").read_text(encoding="utf-8")
    run_page(guide, TEXTS=str(ROOT / "src/semgauge/text/measuring/data/reference"))
    for kind in plots.KINDS:
        assert f"(plots/{kind}.png)" in guide
        for folder in (tmp_path, ROOT / "docs/plots"):
            assert (folder / f"{kind}.png").read_bytes().startswith(b"\x89PNG")
