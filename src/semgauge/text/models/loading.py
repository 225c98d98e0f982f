"""Naming a model exactly, and the one way in which models are loaded."""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.models import hub
from semgauge.text.models.devices import device
from semgauge.text.models.endpoint import is_url
from semgauge.text.models.networks import (
    LOADING_OPTIONS,
    check_vocabulary,
    check_weights,
    read_marks_as_text,
)
from semgauge.text.models.tuning import collector_paused, survive_forks

MAX_PROMPT_CHARACTERS = 2000
PRECISIONS = ("float32", "bfloat16")
TOKENIZER_FILES = ("tokenizer_config.json", "tokenizer.json")

_FOLDER_REVISION = "sha256:"


@dataclass(frozen=True)
class Model:
    """A hub repository at a commit, or a folder with the hash of its files.

    `prompt` is put before each text that is embedded. None means the model's own default prompt,
    and "" means none at all. `precision` is that of an embedding model's matrix products.
    """

    name: str
    revision: str
    prompt: str | None = None
    precision: str = "float32"

    def __repr__(self) -> str:
        """The cache knows a model by this, so the usual precision adds nothing to it."""
        unusual = "" if self.precision == "float32" else f", precision={self.precision!r}"
        usual = f"name={self.name!r}, revision={self.revision!r}, prompt={self.prompt!r}"
        return f"Model({usual}{unusual})"

    def __post_init__(self) -> None:
        if self.precision not in PRECISIONS:
            raise InputError(f"the precision is {' or '.join(PRECISIONS)}, not {self.precision!r}")
        if self.prompt is None:
            return
        if not isinstance(self.prompt, str):
            raise TypeError(f"a prompt is a string, not {type(self.prompt).__name__}")
        if len(self.prompt) > MAX_PROMPT_CHARACTERS:
            raise InputError(
                f"the prompt is over the limit of {MAX_PROMPT_CHARACTERS:,} characters"
            )
        if re.search("[\0\ud800-\udfff]", self.prompt):
            raise InputError(f"the prompt {self.prompt[:40]!r} is not valid text")

    @property
    def is_folder(self) -> bool:
        return self.revision.startswith(_FOLDER_REVISION)

    @property
    def short_name(self) -> str:
        """In lower case and without its owner. The hub's cache names a folder by its commit."""
        path = Path(self.name)
        if self.is_folder and path.parent.name == "snapshots":
            return path.parent.parent.name.rpartition("--")[2].lower()
        return path.name.lower()


DEFAULT_MODEL = Model(
    "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
)


def _folder_revision(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            digest.update(f"{name.as_posix()!a} {path.stat().st_size}\n".encode())
            with path.open("rb") as file:
                while block := file.read(2**20):
                    digest.update(block)
    return _FOLDER_REVISION + digest.hexdigest()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """The libraries' errors, which share no base class, as one line that says what to do."""
    hub_log = logging.getLogger("huggingface_hub")
    level = hub_log.level
    try:
        import huggingface_hub  # noqa: F401  It sets its log level when first imported.

        level = hub_log.level
        hub_log.setLevel(logging.ERROR)
        yield
    except InputError:
        raise
    except ModuleNotFoundError as error:
        raise InputError(
            f"the model {name} needs {error.name}, which is not installed;"
            " install semgauge with its extra [models]"
        ) from error
    except Exception as error:
        if "trust_remote_code" in str(error):
            raise InputError(
                f"the model {name} brings code of its own, which semgauge never runs"
            ) from error
        cause = str(error).strip().partition("\n")[0][:200].rstrip(".")
        raise InputError(
            f"cannot load the model {name}: {cause}. Check its name and connect to the network"
            " once to download it, or copy it to a folder and name that folder as the model"
        ) from error
    finally:
        hub_log.setLevel(level)


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    from transformers.utils import logging as log

    level = log.get_verbosity()
    log.set_verbosity_error()
    hook = log.set_tqdm_hook(lambda bar, args, options: bar(*args, **{**options, "disable": True}))
    try:
        yield
    finally:
        log.set_tqdm_hook(hook)
        log.set_verbosity(level)


def downloaded(
    model: Model,
    decisive: hub.Decisive = lambda folder: TOKENIZER_FILES,
    check: Callable[[Path], object] = lambda folder: None,
) -> Path:
    """The folder with all of `model`'s files, or an `InputError`.

    `check` can refuse the model by its settings, before its weights are downloaded.
    """
    folder = Path(model.name)
    if model.is_folder and _folder_revision(folder) != model.revision:
        raise InputError(f"{model.name}: the model's files are missing or have changed")
    with _explained(model.name):
        if not model.is_folder:
            folder = hub.download(model.name, model.revision, decisive, check)
        check(folder)
    return folder


@contextmanager
def loading(model: Model) -> Iterator[None]:
    """Meanwhile the libraries are quiet and off the network, and any failure is an `InputError`."""
    with collector_paused(), _explained(model.name), hub.unplugged(), _quiet_transformers():
        survive_forks()
        yield


def transformer_in(folder: Path, model: Model, head: str) -> tuple[Any, Any]:
    """The tokenizer, and the network with `head`, the name of one of transformers' Auto classes.

    The network is in float32, and has no made-up weights.
    """
    with loading(model):
        import transformers

        network, report = getattr(transformers, head).from_pretrained(
            folder, trust_remote_code=False, output_loading_info=True, **LOADING_OPTIONS
        )
        check_weights(network, report, model.name)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        check_vocabulary(tokenizer, model.name)
        read_marks_as_text(tokenizer)
        return tokenizer, network.to(device()).eval()


def load_transformer(
    model: Model, head: str, decisive: Sequence[str] = TOKENIZER_FILES
) -> tuple[Any, Any]:
    return transformer_in(downloaded(model, lambda _: decisive), model, head)


def resolve_model(name: str | Path) -> Model:
    """Pins a folder, or a hub model given as `NAME` or `NAME@REVISION`.

    A name without an owner is one of sentence-transformers' own.
    """
    if is_url(name):
        raise InputError("a URL is not a model: an endpoint needs the name of its model as well")
    if Path(name).is_dir():
        folder = Path(name).resolve()
        return Model(str(folder), _folder_revision(folder))
    repository, _, revision = str(name).partition("@")
    if "/" not in repository:
        repository = f"sentence-transformers/{repository}"
    if repository == DEFAULT_MODEL.name and not revision:
        return DEFAULT_MODEL
    if re.fullmatch("[0-9a-f]{40}", revision):
        return Model(repository, revision)
    with _explained(repository):
        return Model(repository, hub.commit_of(repository, revision or None))
