"""What edition 2 adds to the rules of RELATE-DOC's rows."""

from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from semgauge.relate_doc import generate_document

DOCUMENT, ROWS = generate_document(3, 2)
BY_VARIANT = {row["variant"]: row for row in ROWS}


def changed(row, path, value):
    reduce(getitem, path[:-1], row := deepcopy(row))[path[-1]] = value
    return row


def test_generated_rows_are_valid(judge):
    for index in range(0, 48, 5):
        document, rows = generate_document(8, index)
        assert judge(document, *rows) == []


@pytest.mark.parametrize(
    ("variant", "path", "value", "requirement"),
    [
        ("wrong_row", ["twin_id"], "s3-d000002-sign_flipped_control", "DOC-19"),
        ("wrong_row", ["evidence"], [[5, 10**6]], "DOC-19"),
        ("wrong_row", ["evidence"], [[9, 12], [2, 4]], "DOC-19"),
        ("wrong_row", ["reading"], "sentence", "DOC-19"),
        ("wrong_row", ["complete"], True, "DOC-19"),
        ("wrong_row", ["corruption", "base_id"], "s3-d000002-reworded", "DOC-20"),
        ("wrong_row", ["format_version"], 1, "DOC-1"),
        ("negation_inserted", ["corruption", "difficulty"], "hard", "DOC-19"),
        ("unsupported_claim_added", ["claim_ids"], BY_VARIANT["prose"]["claim_ids"], "DOC-20"),
        ("wrong_row_control", ["faithful"], False, "DOC-19"),
        ("wrong_row_control", ["control"], None, "DOC-1"),
        ("wrong_row_control", ["control", "after"], "elsewhere", "DOC-20"),
        ("wrong_row_control", ["summary"], BY_VARIANT["wrong_row"]["summary"], "DOC-20"),
        ("prose", ["twin_id"], "s3-d000002-bullets", "DOC-19"),
    ],
)
def test_a_changed_summary_is_laid_to_its_requirement(judge, variant, path, value, requirement):
    others = [row for row in ROWS if row["variant"] != variant]
    faults = judge(DOCUMENT, *others, changed(BY_VARIANT[variant], path, value))
    assert requirement in {fault.requirement for fault in faults}


@pytest.mark.parametrize(
    ("path", "value", "requirement"),
    [
        (["claims", 0, "evidence"], [], "DOC-18"),
        (["claims", 0, "speaker"], "Nobody", "DOC-18"),
        (["claims", 0, "kind"], "minority", "DOC-1"),
        (["format_version"], 1, "DOC-1"),
    ],
)
def test_a_changed_document_is_laid_to_its_requirement(judge, path, value, requirement):
    assert requirement in {fault.requirement for fault in judge(changed(DOCUMENT, path, value))}
