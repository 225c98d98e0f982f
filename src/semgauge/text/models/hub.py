"""A model's files from the Hugging Face Hub: all of them, or an error.

The libraries take a file that fails to arrive for one that the model lacks, and put a default in
its place. So they are never left to download. The files are fetched here, by the commit's own
list of them, and the libraries are given the folder.
"""

import json
import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from semgauge.text.models.cache import remove_abandoned

PATIENCE = 10  # seconds, for a sign of life
LISTING_PATIENCE = 60  # seconds; the client's own retries take about 25

# A longer timeout, which people set to mean "never", overflows in the client's sockets.
_LONGEST_TIMEOUT = 86_400
_SETTINGS = re.compile(r".+\.(json|txt|jinja|model|spm|codes|tokenizer|tiktoken)")
_SAFETENSORS = re.compile(r"(adapter_)?model(.*-of-\d+)?\.safetensors")
_OLDER_WEIGHTS = re.compile(r"(adapter|pytorch)_model(.*-of-\d+)?\.bin")
_ROUTE = re.compile(r"\w+_\d+_\w+")  # the folder of a router's module, such as query_0_Pooling
# What a mirror that gives no list is asked for, in each of a model's folders.
_USUAL = """config.json config_sentence_transformers.json sentence_bert_config.json
    generation_config.json tokenizer.json tokenizer_config.json special_tokens_map.json
    added_tokens.json chat_template.jinja vocab.txt vocab.json merges.txt spiece.model spm.model
    sentencepiece.bpe.model tokenizer.model model.safetensors pytorch_model.bin""".split()  # noqa: SIM905

Sizes = Mapping[str, int]
# The files that a library would do without in silence, given the folder with the others.
Decisive = Callable[[Path], Iterable[str]]


@contextmanager
def _client(*, offline: bool) -> Iterator[None]:
    from huggingface_hub import constants

    before = constants.HF_HUB_OFFLINE, constants.HF_HUB_ETAG_TIMEOUT
    constants.HF_HUB_OFFLINE = before[0] or offline
    constants.HF_HUB_ETAG_TIMEOUT = min(before[1], _LONGEST_TIMEOUT)
    try:
        yield
    finally:
        constants.HF_HUB_OFFLINE, constants.HF_HUB_ETAG_TIMEOUT = before


@contextmanager
def unplugged() -> Iterator[None]:
    """Nothing within this reaches the hub."""
    with _client(offline=True):
        yield


def _answers() -> bool:
    """One quick try. Left to itself, the client retries each file for minutes."""
    from huggingface_hub import constants, get_session

    try:
        get_session().head(constants.ENDPOINT, timeout=PATIENCE, follow_redirects=False)
    except Exception:  # Which errors these are depends on the hub client's HTTP library.
        return False
    return True


def _caches() -> list[Path]:
    """Where downloads are looked for. New ones go to the first."""
    from huggingface_hub import constants

    named = os.environ.get("SENTENCE_TRANSFORMERS_HOME"), constants.HF_HUB_CACHE
    return [Path(folder).expanduser().resolve() for folder in named if folder]


def commit_of(repository: str, revision: str | None) -> str:
    """The commit that a branch or tag stands for, or stood for when the hub was last reached."""
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    names = "config.json", "modules.json"  # A model that is no transformer has only the second.
    with _client(offline=not _answers()):
        for name in names:
            try:
                file = hf_hub_download(repository, name, revision=revision, cache_dir=_caches()[0])
                return Path(file).parent.name  # The hub's cache names folders by commit.
            except errors.EntryNotFoundError as error:
                failure = error
    for name in names:
        if isinstance(file := try_to_load_from_cache(repository, name, revision=revision), str):
            return Path(file).parent.name
    raise failure


def modules(folder: Path) -> list[dict[str, Any]]:
    """The steps of a sentence-transformers model, each with its `path` and `type`."""
    file = folder / "modules.json"
    return json.loads(file.read_bytes()) if file.is_file() else []


def settings(folder: Path, name: str, *, needed: bool = False) -> dict[str, Any]:
    """One of a model's JSON files. Unless it is `needed`, one that is absent has no members."""
    file = folder / name
    return dict(json.loads(file.read_bytes())) if needed or file.is_file() else {}


def has_weights(files: Iterable[Path]) -> bool:
    return any(kind.fullmatch(f.name) for f in files for kind in (_SAFETENSORS, _OLDER_WEIGHTS))


class _Download:
    """One commit's files in one cache. The client keeps the commit's list of files beside them."""

    def __init__(self, repository: str, commit: str, cache: Path) -> None:
        self._where: dict[str, Any] = {
            "repo_id": repository,
            "revision": commit,
            "cache_dir": cache,
        }
        self._root = cache / f"models--{repository.replace('/', '--')}"
        self.folder = self._root / "snapshots" / commit

    def listed(self) -> Sizes | None:
        from huggingface_hub import errors, get_cached_repo_tree

        with suppress(errors.CachedRepoTreeNotFoundError):
            return {file.path: file.size for file in get_cached_repo_tree(**self._where)}
        return None

    def _ask_for_list(self) -> Sizes | None:
        from huggingface_hub import snapshot_download, utils

        def ask() -> None:
            with suppress(Exception):  # If the cause lasts, asking for a file will show it.
                snapshot_download(**self._where, ignore_patterns="*")

        # In a thread that can be left behind, because the client sets this request no timeout.
        asking = threading.Thread(target=ask, daemon=True)
        with utils.disable_progress_bars():
            asking.start()
            asking.join(LISTING_PATIENCE)
        return self.listed()

    def _ask_for_sizes(self, names: Iterable[str]) -> dict[str, int]:
        """Of those files that the commit has. Only the answer 404 shows that it lacks one."""
        from huggingface_hub import hf_hub_download

        sizes = {}
        for name in names:
            try:
                sizes[name] = hf_hub_download(filename=name, dry_run=True, **self._where).file_size
            except Exception as error:
                response = getattr(error, "response", getattr(error.__cause__, "response", None))
                if getattr(response, "status_code", None) != 404:
                    raise ConnectionError(f"{name} did not download: {error}") from error
        return sizes

    def _ask_file_by_file(self) -> Sizes:
        sizes = self._ask_for_sizes(["modules.json"])
        self._fetch(sizes, sizes)
        folders = {PurePosixPath(), *self._module_folders()}
        sizes |= self._ask_for_sizes(str(folder / name) for folder in folders for name in _USUAL)
        if not sizes:
            raise FileNotFoundError("the hub has no such model, or no such commit of it")
        return sizes

    def _module_folders(self) -> set[PurePosixPath]:
        """Other than the top one."""
        paths = (PurePosixPath(module["path"]) for module in modules(self.folder))
        return {path for path in paths if path.parts}

    def _needed(self, sizes: Sizes) -> Iterator[list[str]]:
        """In stages: the file that names the model's folders, their settings, and their weights.

        Exports to other formats, and a second copy of the weights, are left out.
        """
        yield [name for name in sizes if name == "modules.json"]
        own = self._module_folders()
        folders: dict[PurePosixPath, list[PurePosixPath]] = {}
        for file in map(PurePosixPath, sizes):
            if len(file.parts) == 1 or own & {*file.parents} or _ROUTE.fullmatch(file.parts[0]):
                folders.setdefault(file.parent, []).append(file)

        def matching(pattern: re.Pattern[str], files: list[PurePosixPath]) -> list[str]:
            return [str(file) for file in files if pattern.fullmatch(file.name)]

        yield [name for files in folders.values() for name in matching(_SETTINGS, files)]
        yield [
            name
            for files in folders.values()
            for name in matching(_SAFETENSORS, files) or matching(_OLDER_WEIGHTS, files)
        ]

    def _has(self, name: str, size: int) -> bool:
        file = self.folder / name
        return file.is_file() and file.stat().st_size == size

    def lacking(self, decisive: Decisive) -> str | None:
        """A file that is missing or cut short.

        A download that came without the list, as an earlier release's did, must have weights, and
        each decisive file or the client's note that the hub has no such file.
        """
        from huggingface_hub import try_to_load_from_cache

        if (sizes := self.listed()) is None:
            if not has_weights(self.folder.rglob("*")):
                return "its weights"
            names = decisive(self.folder)
            absent = (n for n in names if not try_to_load_from_cache(filename=n, **self._where))
        else:
            absent = (
                n for stage in self._needed(sizes) for n in stage if not self._has(n, sizes[n])
            )
        return next(absent, None)

    def complete(self, check: Callable[[Path], object]) -> None:
        remove_abandoned(self._root.glob("blobs/*.incomplete"))
        sizes = self._ask_for_list() or self._ask_file_by_file()
        stages = self._needed(sizes)
        self._fetch(next(stages), sizes)  # modules.json
        self._fetch(next(stages), sizes)  # the settings
        check(self.folder)
        self._fetch(next(stages), sizes)  # the weights

    def _fetch(self, names: Iterable[str], sizes: Sizes) -> None:
        from huggingface_hub import hf_hub_download

        for name in names:
            if not self._has(name, sizes[name]):
                damaged = (self.folder / name).exists()
                try:
                    hf_hub_download(filename=name, force_download=damaged, **self._where)
                except Exception as error:
                    raise ConnectionError(f"{name} did not download: {error}") from error
            if not self._has(name, sizes[name]):
                raise ConnectionError(f"{name} did not arrive with its {sizes[name]:,} bytes")


def download(
    repository: str, commit: str, decisive: Decisive, check: Callable[[Path], object]
) -> Path:
    """The folder with a commit's files. Once they are all there, the hub is asked nothing.

    `check` can refuse the model by its settings, before its weights are downloaded.
    """
    copies = [_Download(repository, commit, cache) for cache in _caches()]
    for copy in copies:
        if copy.listed() is not None and not copy.lacking(decisive):
            return copy.folder
    with _client(offline=False):
        try:
            if _answers():
                copies[0].complete(check)
                return copies[0].folder
        except ConnectionError:
            if all(copy.lacking(decisive) for copy in copies):
                raise
    problem = "it has not been downloaded"
    for copy in copies:
        if not (lacking := copy.lacking(decisive)):
            return copy.folder
        if copy.folder.is_dir():
            problem = f"its download lacks {lacking}"
    raise ConnectionError(f"{problem}, and the hub cannot be reached")
