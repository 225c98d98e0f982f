"""The public data sets: from a folder, or from the Hugging Face Hub through `datasets`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.reading.files import check_text
from semgauge.text.reading.rows import read_rows

Row = dict[str, Any]


class MissingData(InputError):
    """A study's data is not to be had. A study that can do without one set may catch this."""


@dataclass(frozen=True)
class Hub:
    """A copy on the Hub, and how to put one of its rows into the folder's form."""

    path: str
    config: str | None
    split: str
    convert: Callable[[Row], Row] = dict


@dataclass(frozen=True)
class Dataset:
    """`file` is JSON Lines under the data folder, plain or with .gz added.

    `fields` gives each field's form: `str` (not blank), `float`, `bool`, or `[fields]` for a
    list of rows.
    """

    file: str
    fields: Mapping[str, Any]
    hub: Hub | None = None


def find(folder: Path | None, *names: str) -> Path | None:
    """The first of these files that the folder has, plain or compressed."""
    paths = [folder / (name + suffix) for name in names for suffix in ("", ".gz") if folder]
    return next((path for path in paths if path.is_file()), None)


def checked(row: Any, fields: Mapping[str, Any], where: str) -> Row:
    """The row, once it is known to have each field in its form."""
    if not isinstance(row, dict):
        raise InputError(f"{where}: expected a JSON object")
    for name, form in fields.items():
        value = row.get(name)
        if form is str:
            fits, wanted = isinstance(value, str) and bool(value.strip()), "text that is not blank"
        elif form is float:
            fits, wanted = type(value) in (int, float), "a number"
        elif form is bool:
            fits, wanted = type(value) is bool, "true or false"
        else:
            fits, wanted = isinstance(value, list) and bool(value), "a list that is not empty"
        if not fits:
            raise InputError(f"{where}: the field {name!r} must be {wanted}")
        if form is str:
            check_text(value, f"{where}, field {name!r}")
        elif isinstance(form, list):
            for index, inner in enumerate(row[name]):
                checked(inner, form[0], f"{where}, {name}[{index}]")
    return row


def file_rows(path: Path, fields: Mapping[str, Any]) -> list[Row]:
    return [checked(dict(row.fields), fields, row.place) for row in read_rows(path)]


def download_rows(hub: Hub) -> list[Row]:
    try:
        from datasets import load_dataset
    except ImportError:
        raise MissingData(
            f"{hub.path}: downloading needs the extra [datasets]; install it, or give --data DIR"
        ) from None
    try:
        return [hub.convert(row) for row in load_dataset(hub.path, hub.config, split=hub.split)]
    except Exception as error:  # `datasets` and its HTTP clients share no base class.
        raise MissingData(
            f"{hub.path}: the data could not be downloaded ({type(error).__name__}); "
            "give a folder that has it with --data DIR"
        ) from error
