"""English dependency parses and named entities, from spaCy.

spaCy's makers do not put their models on PyPI. So that `pip install` is enough, the default one is
fetched from conda-forge on first use, unless it is installed already.
"""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.models.cache import cache_folder, remove_abandoned
from semgauge.text.models.tuning import collector_paused
from semgauge.text.segmenting.segmenters import Segmenter

DEFAULT_PARSER = "en_core_web_sm"
# Longer runs are tables or code rather than sentences, and the parser's memory grows with them.
MAX_SENTENCE = 2000

_VERSION = "3.8.0"
_PACKAGE_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_DOWNLOAD_SECONDS = 600


@dataclass(frozen=True)
class Sentence:
    """A spaCy `Doc` whose offsets, added to `start`, are offsets in the whole text."""

    start: int
    end: int
    doc: Any
    is_whole: bool


async def _download(folder: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{DEFAULT_PARSER} =={_VERSION}"
    gateway = rattler.Gateway(cache_dir=folder / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    digest = bytes.fromhex(_PACKAGE_SHA256)
    [url] = {record.url for records in found for record in records if record.sha256 == digest}
    await download_and_extract(rattler.Client(), url, folder / "package", digest)


def _fetched() -> Path:
    """Only the model's data is kept; the code in its package is never imported."""
    target = cache_folder() / f"{DEFAULT_PARSER}-{_VERSION}"
    remove_abandoned(target.parent.glob(".download-*"))
    if target.is_dir():
        return target
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".download-", dir=target.parent) as folder:
        # In a process of its own, because the conda client's threads can crash Python as it exits.
        command = [sys.executable, "-m", __name__, folder]
        run = subprocess.run(
            command, input=b"", capture_output=True, cwd=folder, timeout=_DOWNLOAD_SECONDS
        )
        if run.returncode:
            raise OSError(run.stderr.decode(errors="replace").strip().rpartition("\n")[2])
        try:
            Path(folder, "package", "site-packages", DEFAULT_PARSER, target.name).rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another run got there first.
                raise
    return target


@cache
@collector_paused()
def load_parser(name: str = DEFAULT_PARSER) -> Any:
    """An installed spaCy pipeline, or the folder of one."""
    try:
        import spacy
    except ImportError:
        raise InputError(
            "this needs spaCy, which is not installed; install semgauge with its extra [grammar]"
        ) from None
    try:
        absent = name == DEFAULT_PARSER and importlib.util.find_spec(name) is None
        pipeline = spacy.load(_fetched() if absent else name)
    except Exception as error:  # spaCy and its loaders share no base error.
        cause = str(error).strip().partition("\n")[0][:160].rstrip(".")
        raise InputError(
            f"cannot load the parser {name}: {cause}. Connect to the network once to download it,"
            f" or run `python -m spacy download {DEFAULT_PARSER}`, or name a folder with --parser"
        ) from error
    if pipeline.lang != "en" or not {"tagger", "parser", "ner"} <= set(pipeline.pipe_names):
        raise InputError(f"the parser {name} must be English, with a tagger, a parser and NER")
    return pipeline


def parse(texts: Sequence[str], parser: str = DEFAULT_PARSER) -> list[list[Sentence]]:
    """The sentences of each text. Pass many texts in a call: they are parsed in batches."""
    segmenter = Segmenter("sentencex")  # A seed's corruptions depend on where sentences end.
    pieces = [
        (number, first, min(first + MAX_SENTENCE, end), end - start <= MAX_SENTENCE)
        for number, text in enumerate(texts)
        for start, end in segmenter.spans(text)
        for first in range(start, end, MAX_SENTENCE)
    ]
    # A line break would be a token of its own. One space for each keeps the offsets.
    flat = (re.sub(r"\s", " ", texts[number][start:end]) for number, start, end, _ in pieces)
    parsed: list[list[Sentence]] = [[] for _ in texts]
    docs = load_parser(parser).pipe(flat, batch_size=64)
    for (number, start, end, is_whole), doc in zip(pieces, docs, strict=True):
        doc.tensor = doc.tensor[:0].copy()  # Most of a parse's memory, and no longer needed.
        parsed[number].append(Sentence(start, end, doc, is_whole))
    return parsed


if __name__ == "__main__":
    import asyncio

    asyncio.run(_download(Path(sys.argv[1])))
    os._exit(0)
