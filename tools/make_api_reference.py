"""Write docs/api.md from the public functions' signatures and docstrings."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
PACKAGES = ["text", "summaries", "conformance", "relate_doc", "plots", "studies"]

HEAD = """\
# Python API

`tools/make_api_reference.py` writes this page from the source, which has the types.
`profile`, `segment`, `Frame`, `checksum` and `check` can also be imported from `semgauge` itself.
Bad input raises `semgauge.InputError`, whose message names the file, place and cause.
`semgauge.reference` has a function for each quantity of [the standard](../spec/SPEC.md).
"""


def signature(name: str, arguments: ast.arguments) -> str:
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    arguments.args = [a for a in arguments.args if a.arg not in ("self", "cls")]
    return f"{name}({ast.unparse(arguments)})"


def entry(call: str, docstring: str | None) -> str:
    text = " ".join((docstring or "").split())
    return f"- `{call}`" + ("\\\n" + textwrap.indent(textwrap.fill(text, 98), "  ") if text else "")


def entries(name: str, value: Any) -> Iterator[str]:
    if not (inspect.isfunction(value) or inspect.isclass(value)):
        yield entry(name, "A constant.")
        return
    (node,) = ast.parse(inspect.getsource(value)).body
    if isinstance(node, ast.FunctionDef):
        yield entry(signature(name, node.args), ast.get_docstring(node))
    elif isinstance(node, ast.ClassDef):
        methods = {m.name: m for m in node.body if isinstance(m, ast.FunctionDef)}
        members = [ast.unparse(m.target) for m in node.body if isinstance(m, ast.AnnAssign)]
        call = f"{name}({', '.join(member for member in members if member[0] != '_')})"
        if "__init__" in methods:
            call = signature(name, methods["__init__"].args)
        yield entry(call, ast.get_docstring(node))
        for method in (m for m in methods.values() if not m.name.startswith("_")):
            full = f"{name}.{method.name}"
            is_property = any("property" in ast.unparse(d) for d in method.decorator_list)
            yield entry(
                full if is_property else signature(full, method.args), ast.get_docstring(method)
            )


def page() -> str:
    sections = {"semgauge": ["validate_file"]}
    sections |= {f"semgauge.{p}": import_module(f"semgauge.{p}").__all__ for p in PACKAGES}
    parts = [HEAD]
    for module, names in sections.items():
        lines = [e for name in names for e in entries(name, getattr(import_module(module), name))]
        parts.append(f"## `{module}`\n\n" + "\n".join(lines) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
