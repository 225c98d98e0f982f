"""The commands and programs in the guides run as printed."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the guides use a POSIX shell")


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def shell(script, command, folder):
    program = f'set -e\nsemgauge() {{ {shlex.join(command)} "$@"; }}\n{script}'
    environment = {**os.environ, "COLUMNS": "100"}
    return subprocess.check_output(["sh", "-c", program], cwd=folder, env=environment, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["measure-texts.md", "frames.md"])
def test_a_guide_runs(page, fake_command, fake_model, tmp_path, monkeypatch, capsys):
    pytest.importorskip("datasets")
    assert "novelty" in shell("".join(blocks(page, "sh")), fake_command, tmp_path)
    monkeypatch.chdir(tmp_path)
    for program in blocks(page, "python"):
        exec(program, {})
        assert capsys.readouterr().out


@pytest.mark.models
def test_the_output_shown_is_real(tmp_path):
    script, shown = (blocks("measure-texts.md", language)[0] for language in ("sh", "text"))
    assert shell(script, [sys.executable, "-m", "semgauge"], tmp_path) == shown
