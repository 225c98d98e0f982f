"""Where models run, and that they compute in full float32 there."""

import platform
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

# What the drivers of NVIDIA, AMD, WSL, Gaudi and Ascend put under /dev.
_DRIVERS = ("nvidiactl", "kfd", "dxg", "accel", "davinci0")

_lock = threading.Lock()
_running = 0
_host_precisions: list[str] = []


def device() -> str:
    """One choice for every model: CUDA, Apple's MPS or another accelerator, or else the CPU."""
    from sentence_transformers.util import get_device_name

    return str(get_device_name())


def installed(package: str) -> str:
    """Its version, or nothing."""
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def has_accelerator() -> bool:
    """Asking torch takes seconds, so it is asked only where there is some sign of one."""
    release, _, build = installed("torch").partition("+")
    if sys.platform == "darwin":
        likely = platform.machine() == "arm64"
    elif sys.platform == "linux":
        likely = build == "xpu" or any(Path("/dev", name).exists() for name in _DRIVERS)
    else:
        likely = bool(build)  # Elsewhere, the build without a name is for the CPU alone.
    return bool(release) and build != "cpu" and likely and device() != "cpu"


def _switches() -> list[Any]:
    from torch.backends import cuda, cudnn, mkldnn

    return [cuda.matmul, cudnn.conv, cudnn.rnn, mkldnn.matmul, mkldnn.conv, mkldnn.rnn]


@contextmanager
def full_precision(device_type: str, *, bfloat16: bool = False) -> Iterator[None]:
    """Turns off TF32, bfloat16 and autocast, which the program around us may have turned on.

    With `bfloat16`, this thread's matrix products are in that precision instead.
    Torch's switches belong to the whole process, so they are put back when the last thread is done.
    """
    import torch

    global _running
    with _lock:
        if not _running:
            _host_precisions[:] = [switch.fp32_precision for switch in _switches()]
            for switch in _switches():
                switch.fp32_precision = "ieee"
        _running += 1
    try:
        with torch.inference_mode(), torch.autocast(device_type, torch.bfloat16, bfloat16):
            yield
    finally:
        with _lock:
            _running -= 1
            if not _running:
                for switch, precision in zip(_switches(), _host_precisions, strict=True):
                    switch.fp32_precision = precision
