import io
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from semgauge.cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_cache(request, monkeypatch, tmp_path_factory):
    """Tests with real models share the user's cache, which saves minutes. No others touch it."""
    if not request.node.get_closest_marker("models"):
        monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def cli(tmp_path):
    """Runs the command line in a process of its own, in a scratch folder."""

    def run(*words, stdin="", cwd=None):
        return subprocess.run(
            [sys.executable, "-m", "semgauge", *map(str, words)],
            input=stdin,
            cwd=cwd or tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )

    return run


@pytest.fixture
def run_page(tmp_path):
    """Runs the `sh` and `python` blocks of some Markdown in order, and returns what they print.

    A shell line that ends in `# exits 1` must do so. The clone's examples and tools are there.
    """
    for name in ("examples", "tools"):
        (tmp_path / name).symlink_to(Path(__file__).parents[1] / name)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(markdown, **variables):
        printed = ""
        for language, code in re.findall(r"^```(sh|python)\n(.*?)^```$", markdown, re.S | re.M):
            script = re.sub(
                r"(.+?) +# exits (\d)$", r"\1 && exit 9 || test $? = \2", code, flags=re.M
            )
            command = ["sh", "-ec", script] if language == "sh" else [sys.executable, "-c", code]
            environment = os.environ | {"PATH": path, **variables}
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
            )
            assert done.returncode == 0, code + done.stdout + done.stderr
            printed += done.stdout
        return printed

    return run


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command line in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*words, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["semgauge", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err)

    return invoke
