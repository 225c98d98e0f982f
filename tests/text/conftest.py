import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from semgauge.text import Frame

HERE = Path(__file__).parent
FAKE = SimpleNamespace(**runpy.run_path(str(HERE / "fake_model.py")))


@pytest.fixture
def fake_model(monkeypatch):
    """Stands in for every model. `.seen` lists what it was asked to embed."""
    encoder = FAKE.install(monkeypatch.setattr)
    encoder.vector = FAKE.vector
    yield encoder
    FAKE.forget()


@pytest.fixture
def fake_command():
    """The command line with the fake model, for a process of its own."""
    return [sys.executable, str(HERE / "fake_model.py")]


@pytest.fixture
def small_frame():
    default = Frame.default()
    return Frame.new(baseline=default.baseline[:8], reference=default.reference[:6])


@pytest.fixture
def shared_data():
    folder = HERE.parent.parent.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the data in ../shared/data")
    return folder
