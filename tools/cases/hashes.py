"""Values beside their canonical forms, which are spelt out here from RFC 8785's rules."""

import hashlib
from collections.abc import Iterator
from typing import Any

from cases.draft import Draft, rejected, result

_FORMS: dict[str, tuple[Any, str]] = {
    "null": (None, "null"),
    "booleans": ([True, False], "[true,false]"),
    "empties": ([{}, [], ""], '[{},[],""]'),
    "whole-float": (2.0, "2"),
    "negative-zero": (-0.0, "0"),
    "shortest-digits": ([0.1, 0.1 + 0.2, 1 / 3], "[0.1,0.30000000000000004,0.3333333333333333]"),
    "1e20": (1e20, "100000000000000000000"),
    "1e21": (1e21, "1e+21"),
    "1e-6": (1e-6, "0.000001"),
    "1e-7": (-1.5e-7, "-1.5e-7"),
    "extremes": ([5e-324, 1.7976931348623157e308], "[5e-324,1.7976931348623157e+308]"),
    "integer-past-2-to-the-53": ({"n": [2**53 + 1]}, '{"n":[9007199254740992]}'),
    "short-escapes": ('\b\t\n\f\r"\\', r'"\b\t\n\f\r\"\\"'),
    "controls": ("\x00\x0b\x1f", r'"\u0000\u000b\u001f"'),
    "unescaped": ("/<\x7f\u2028é😀", '"/<\x7f\u2028é😀"'),
    "not-normalised": ("e\u0301", '"e\u0301"'),
    "sorted-keys": ({"b": 1, "B": 2, "a": {"y": 3, "x": 4}}, '{"B":2,"a":{"x":4,"y":3},"b":1}'),
    "digit-keys": ({"9": 0, "10": 0, "": 0, "-1": 0}, '{"":0,"-1":0,"10":0,"9":0}'),
    "utf-16-order": ({"\ufb33": 1, "😀": 2}, '{"😀":2,"\ufb33":1}'),
    "arrays-keep-order": ([3, 1, [2, 0]], "[3,1,[2,0]]"),
    "awkward-keys": ({"toJSON": 1, "__proto__": 2}, '{"__proto__":2,"toJSON":1}'),
}
_MALFORMED: dict[str, dict[str, Any]] = {
    "absent": {},
    "lone-surrogate": {"value": ["\ud800"]},
    "lone-surrogate-in-key": {"value": {"\udfff": 1, "a": 2}},
}


def drafts() -> Iterator[Draft]:
    for name, (value, form) in _FORMS.items():
        digest = "sha256:" + hashlib.sha256(form.encode()).hexdigest()
        yield Draft(
            f"hash/{name}", "hash", {"value": value}, result(hash=digest), source="definition"
        )
    for name, args in _MALFORMED.items():
        yield Draft(
            f"hash/{name}", "hash", args, rejected("malformed"), "HASH-1", source="definition"
        )
