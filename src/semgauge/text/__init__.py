"""From files of text to vectors and profiles. Only this package loads models."""

from semgauge.text.corpus import profile_batch, profile_rows
from semgauge.text.embedding import embed
from semgauge.text.files import read_text
from semgauge.text.frame import Frame, require_same_frame
from semgauge.text.models import Model
from semgauge.text.profiles import Profile, profile, profile_many, segment
from semgauge.text.rows import Row, read_rows
from semgauge.text.segmenters import Segmenter

__all__ = [
    "Frame",
    "Model",
    "Profile",
    "Row",
    "Segmenter",
    "embed",
    "profile",
    "profile_batch",
    "profile_many",
    "profile_rows",
    "read_rows",
    "read_text",
    "require_same_frame",
    "segment",
]
