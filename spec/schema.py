"""The JSON Schemas, and validation against them.

A stored document names its schema: `"format": "semgauge.NAME"` is `schemas/NAME.schema.json`.
"""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semgauge.spec.errors import InputError

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_FOLDER = Path(__file__).parent / "schemas"
_SUFFIX = ".schema.json"


@cache
def schemas() -> dict[str, Any]:
    return {
        path.name.removesuffix(_SUFFIX): json.loads(path.read_text(encoding="utf-8"))
        for path in sorted(_FOLDER.glob("*" + _SUFFIX))
    }


@cache
def _validator(name: str) -> "Validator":
    # Imported here because it takes longer than a whole run served from the cache.
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    registry: Registry[Any] = Registry().with_resources(
        (key + _SUFFIX, Resource.from_contents(schema)) for key, schema in schemas().items()
    )
    file, _, pointer = name.partition("#")
    return Draft202012Validator({"$ref": f"{file}{_SUFFIX}#{pointer}"}, registry=registry)


def _shorten(message: str) -> str:
    return message if len(message) <= 240 else f"{message[:100]} ... {message[-130:]}"


def schema_fault(value: Any, name: str) -> str | None:
    """Where and why `value` breaks schema `name` (`frame`, or `protocol#/$defs/reply`)."""
    from jsonschema.exceptions import best_match

    error = best_match(_validator(name).iter_errors(value))
    return None if error is None else f"at {error.json_path}: {_shorten(error.message)}"


def require_schema(value: Any, name: str, where: str) -> None:
    if fault := schema_fault(value, name):
        raise InputError(f"{where}: {fault}")
