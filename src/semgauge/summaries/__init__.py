"""What a summary kept of its source: checking, making, calibrating and indexing summaries."""

from semgauge.summaries.compressing.compression import METHODS, Compressed, compress, compress_many
from semgauge.summaries.pairs import Columns, Pair, read_pairs
from semgauge.summaries.planning.index_files import index_plan
from semgauge.summaries.planning.plans import plan_vectors
from semgauge.summaries.records.batch import checksum_batch, checksum_to_file
from semgauge.summaries.records.calibration import calibrate
from semgauge.summaries.records.corpus import Corpus
from semgauge.summaries.records.record import checksum, checksum_many
from semgauge.summaries.records.regression import check_regression
from semgauge.summaries.records.settings import Settings
from semgauge.summaries.records.verdicts import VERDICTS
from semgauge.summaries.reports.gate import Gate
from semgauge.summaries.reports.report import record_text, records_html

__all__ = [
    "METHODS",
    "VERDICTS",
    "Columns",
    "Compressed",
    "Corpus",
    "Gate",
    "Pair",
    "Settings",
    "calibrate",
    "check_regression",
    "checksum",
    "checksum_batch",
    "checksum_many",
    "checksum_to_file",
    "compress",
    "compress_many",
    "index_plan",
    "plan_vectors",
    "read_pairs",
    "record_text",
    "records_html",
]
