"""What is installed, and what the docs say of it."""

import re
import runpy
import subprocess
import sys
from importlib import resources
from pathlib import Path

import pytest

import semgauge

ROOT = Path(__file__).parents[1]
FOLDERS = {
    name: ROOT / name for name in ("spec", "reference", "conformance", "fixtures", "relate_doc")
}
FOLDERS |= {path.name: path for path in ROOT.glob("src/semgauge/[a-z]*/") if path.is_dir()}
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md")]


@pytest.mark.parametrize("name", sorted(FOLDERS))
def test_every_source_and_data_file_is_installed(name):
    """Under tox this looks at the built wheel."""
    installed = resources.files(f"semgauge.{name}")
    for path in FOLDERS[name].rglob("[!.]*"):
        if path.is_file() and "__pycache__" not in path.parts:
            assert (installed / str(path.relative_to(FOLDERS[name]))).is_file(), path


def test_every_top_level_name_resolves():
    assert [getattr(semgauge, name).__name__ for name in semgauge.__all__] == semgauge.__all__


def test_the_command_line_starts_without_heavy_imports():
    program = "import sys; from semgauge.cli.app import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"torch", "hypothesis", "scipy", "matplotlib", "pyarrow"} & set(loaded)


def test_the_api_reference_is_current():
    tool = runpy.run_path(str(ROOT / "tools" / "make_api_reference.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["page"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.models
def test_the_readme_runs_and_its_output_is_real(run_page):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    _, after_install = readme.split("## Generate corruption data")
    printed = run_page(after_install)
    for shown in re.findall(r"```text\n(.*?)```", after_install, re.S):
        assert shown in printed
