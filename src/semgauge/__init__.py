"""A standard, a reference and a conformance suite for measuring the meaning of texts."""

from semgauge.spec.errors import InputError, Rejected

__all__ = ["InputError", "Rejected"]
