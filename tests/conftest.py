import subprocess
import sys

import pytest
from hypothesis import settings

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
