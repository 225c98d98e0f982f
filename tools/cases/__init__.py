"""Families of cases. Each module's `drafts()` becomes the case file of its name.

Case ids are permanent: add to the end of a numbered run, and never reuse an id.
"""

from cases import (
    boundaries,
    checksum,
    closed_forms,
    drawn,
    errata,
    hashes,
    invalid,
    like_length,
    segments,
    worked_examples,
)

FAMILIES = {
    module.__name__.removeprefix("cases."): module.drafts
    for module in (
        boundaries,
        checksum,
        closed_forms,
        drawn,
        errata,
        hashes,
        invalid,
        like_length,
        segments,
        worked_examples,
    )
}
