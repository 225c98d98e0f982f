"""Checking an implementation against the standard."""

from semgauge.conformance.child import Child
from semgauge.conformance.counterexample import save_counterexamples
from semgauge.conformance.export import export_cases
from semgauge.conformance.implementation import REFERENCE, InProcess
from semgauge.conformance.rendering import render
from semgauge.conformance.runner import check
from semgauge.conformance.testing import assert_conforms
from semgauge.conformance.wire import serve

__all__ = [
    "REFERENCE",
    "Child",
    "InProcess",
    "assert_conforms",
    "check",
    "export_cases",
    "render",
    "save_counterexamples",
    "serve",
]
