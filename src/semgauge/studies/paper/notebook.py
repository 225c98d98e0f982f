"""The paper's passages, read from its notebook. The notebook is parsed and never run."""

import ast
from contextlib import suppress
from pathlib import Path
from typing import Any

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.studies.kit.data import Row
from semgauge.text.reading.parsing import read_text

REPOSITORY = "https://github.com/dkompaneets/geometric_profile_semantic_information"
GET_REPOSITORY = f"clone {REPOSITORY} and give its folder with --data DIR"
FILE = "validation.ipynb"

_GENRES = {"poetry": "POEMS", "dialogue": "DIALOGUES", "code_comments": "CODE_COMMENTS"}


def _literals(path: Path) -> dict[str, Any]:
    """The first literal given to each top-level name, and to each `NAME['key']`."""
    found: dict[str, Any] = {}
    for cell in strict_json.loads(read_text(path), str(path))["cells"]:
        # Prose, and cells with shell commands, are not Python.
        with suppress(SyntaxError):
            for statement in ast.parse("".join(cell["source"])).body:
                if isinstance(statement, ast.Assign):
                    with suppress(ValueError):
                        name = ast.unparse(statement.targets[0])
                        found.setdefault(name, ast.literal_eval(statement.value))
    return found


def _tables(literals: dict[str, Any]) -> dict[str, list[Row]]:
    core = literals["BENCHMARK"]
    texts = {
        name.split("'")[1]: text for name, text in literals.items() if name.startswith("BENCHMARK[")
    }
    # The one passage that is an expression rather than a literal.
    texts["triplication_merge_sort"] = " ".join([texts["single_merge_sort"]] * 3)
    return {
        "passages": [{"id": k, "text": v, "in_16_item_set": k in core} for k, v in texts.items()],
        "baseline": [{"text": text} for text in literals["BASELINE_CORPUS"]],
        "genres": [{"genre": g, "text": t} for g, name in _GENRES.items() for t in literals[name]],
    }


def notebook_rows(path: Path, table: str) -> list[Row]:
    """The rows of "passages", "baseline" or "genres"."""
    try:
        return _tables(_literals(path))[table]
    except (KeyError, TypeError, IndexError, RecursionError, MemoryError):
        raise InputError(f"{path}: this is not the paper's notebook at commit 71da2cf") from None
