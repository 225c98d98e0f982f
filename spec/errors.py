"""The errors that a user can cause."""

from semgauge.spec.printable import printable

# IN-1: when input has several faults, the one that comes first here is reported.
REJECTIONS = {
    "malformed": "an argument is missing, or is not of its stated type",
    "empty": "there are no rows, or a row has no entries",
    "ragged": "the rows differ in length",
    "non_finite": "a number is NaN or infinite",
    "dimension_mismatch": "two arguments differ in dimension",
    "zero_vector": "a row is all zeros, so it has no direction",
    "invalid_tau": "tau must lie strictly between 0 and 1",
    "out_of_range": "a number is outside its stated range",
    "small_reference": "a reference set needs at least 3 profiles",
    "too_large": "exhaustive search takes at most 12 segments",
    "singular_baseline": "the baseline's covariance is singular; it needs more, and varied, rows",
}


class InputError(ValueError):
    """The job cannot run as asked. The message is one line naming the file, place and cause."""


class Rejected(InputError):
    """Input that the standard refuses, with the code that every implementation must give."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return f"{REJECTIONS[self.code]} ({self.code})"


def describe(error: InputError | OSError) -> str:
    """One line, safe for a terminal."""
    if isinstance(error, OSError) and error.filename:
        return printable(f"{error.filename}: {error.strerror}")
    return printable(str(error))
