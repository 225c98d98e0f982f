"""A network's weights, as functions of float32 rows (tokens, width)."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array

Layer = Callable[[Array], Array]

# The logit of the normal distribution function, over x, as a polynomial in x squared. It was fitted
# for the least largest error in `gelu`, which is 7e-8. numpy has no erf, and scipy's is slow.
_LOGIT = (
    3.61872825e-09, -2.6729381e-07, 7.94622759e-06, -0.000110555892, -6.59094928e-05,
    0.0726678227, 1.59576899,
)  # fmt: skip
_IN_CACHE = 2**15  # numbers to work on at once


def gelu(x: Array) -> Array:
    """In place."""
    rows = max(1, _IN_CACHE // x.shape[1])
    with np.errstate(over="ignore"):
        for start in range(0, len(x), rows):
            block = x[start : start + rows]
            square = block * block
            odds = square * -_LOGIT[0]
            for coefficient in _LOGIT[1:-1]:
                odds -= coefficient
                odds *= square
            odds -= _LOGIT[-1]
            odds *= block
            np.exp(odds, out=odds)
            odds += 1
            block /= odds
    return x


def to_bfloat16(x: Array) -> Array:
    """float32 numbers, each rounded to the nearest that bfloat16 has, or to the even one of two."""
    bits = x.view(np.uint32)
    rounded: Array = ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).view(np.float32)
    return rounded


@cache
def has_bfloat16() -> bool:
    """Whether torch can reach instructions for it on this processor."""
    try:
        from torch.cpu import get_capabilities
    except ImportError:
        return False
    return any(has for name, has in get_capabilities().items() if name.endswith("bf16"))


def _product(weight: Array, precision: str) -> Layer:
    """In bfloat16 the factors and the result are rounded, and the sums are in float32."""
    if precision == "float32":
        return lambda x: x @ weight.T
    if has_bfloat16():
        import torch

        short = torch.from_numpy(weight).bfloat16()
        return lambda x: (torch.from_numpy(x).bfloat16() @ short.T).float().numpy()
    rounded = to_bfloat16(weight)
    return lambda x: to_bfloat16(to_bfloat16(x) @ rounded.T)


class Weights:
    """Read as they are asked for. The file is not mapped, so it adds nothing to our memory."""

    def __init__(self, folder: Path, prefix: str, epsilon: float, precision: str) -> None:
        from safetensors import safe_open

        opened: Any = safe_open
        self._file = opened(folder / "model.safetensors", "numpy", backend="pread")
        self._names = {name.removeprefix(prefix): name for name in self._file.offset_keys()}
        self._epsilon, self._precision = epsilon, precision

    def table(self, name: str) -> Array | None:
        """In the file's own precision, since few of its rows are ever used."""
        stored = self._names.get(f"{name}.weight")
        return None if stored is None else self._file.get_tensor(stored)

    def get(self, name: str) -> Array:
        return np.asarray(self._file.get_tensor(self._names[name]), np.float32)

    def dense(self, name: str) -> Layer:
        product = _product(self.get(f"{name}.weight"), self._precision)
        bias = self.get(f"{name}.bias")

        def layer(x: Array) -> Array:
            y = product(x)
            y += bias
            return y

        return layer

    def norm(self, name: str) -> Layer:
        """It works in place."""
        gain, bias, epsilon = self.get(f"{name}.weight"), self.get(f"{name}.bias"), self._epsilon

        def layer(x: Array) -> Array:
            x -= x.mean(axis=1, keepdims=True)
            x /= np.sqrt(np.vecdot(x, x) / x.shape[1] + epsilon)[:, None]
            x *= gain
            x += bias
            return x

        return layer
