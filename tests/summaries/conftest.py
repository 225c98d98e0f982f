import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from semgauge.text import Frame

FAKES = runpy.run_path(str(Path(__file__).parent / "fake_models.py"))

SOURCE = """Harbour report

The port of Narvik handled 4,200 containers last year. Most of them held timber. Storms closed the
outer quay for nine days.

Helios acquired Pine in March. The deal cost $30 million. Staff were told by letter.

The board has approved a second crane. Work starts in the spring. Residents objected to the noise.
"""


@pytest.fixture
def source():
    return SOURCE


@pytest.fixture
def fakes(monkeypatch):
    """Each has `.seen`. A small frame takes the default's place, since it is quicker."""
    default = Frame.default()
    small = Frame.new(
        baseline=default.baseline[:6],
        reference=["Ice melts.", "Cats nap. Dogs run.", "A b. C d. E f."],
    )
    monkeypatch.setattr(Frame, "default", lambda: small)
    encoder, nli, writer = FAKES["install"](monkeypatch.setattr)
    yield SimpleNamespace(encoder=encoder, nli=nli, writer=writer)
    FAKES["ENCODER"]["forget"]()


@pytest.fixture
def rows():
    """Twelve pairs with no word in common but the grammar's."""
    return [
        {
            "id": f"d{n}",
            "source": f"Firm{n} sold {n + 20} ships{n} to Buyer{n} twice{n}. Rain{n} fell{n}.",
            "summary": f"Firm{n} sold {n + 20} ships{n} to Buyer{n}.",
        }
        for n in range(12)
    ]


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        text = (
            content if isinstance(content, str) else "".join(json.dumps(r) + "\n" for r in content)
        )
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return write_file


@pytest.fixture
def run(fakes, run):
    """The shared fixture, with the stand-in models in place."""
    return run
