"""From files of text to vectors and profiles. Only this package loads models."""

from semgauge.text.document import Block, Document
from semgauge.text.measuring.corpus import profile_batch, profile_rows
from semgauge.text.measuring.frame import Frame, require_same_frame
from semgauge.text.measuring.profiles import Profile, profile, profile_many, segment
from semgauge.text.models.embedders import Embedder
from semgauge.text.models.embedding import embed
from semgauge.text.models.judges.chat import EndpointJudge
from semgauge.text.models.judges.checkers import Checker
from semgauge.text.models.judges.function import FunctionJudge
from semgauge.text.models.judges.judge import Judge
from semgauge.text.models.loading import Model
from semgauge.text.reading.parsing import parse, read_document, read_text
from semgauge.text.reading.rows import Row, read_rows
from semgauge.text.segmenting.segmenters import Segmenter

__all__ = [
    "Block",
    "Checker",
    "Document",
    "Embedder",
    "EndpointJudge",
    "Frame",
    "FunctionJudge",
    "Judge",
    "Model",
    "Profile",
    "Row",
    "Segmenter",
    "embed",
    "parse",
    "profile",
    "profile_batch",
    "profile_many",
    "profile_rows",
    "read_document",
    "read_rows",
    "read_text",
    "require_same_frame",
    "segment",
]
