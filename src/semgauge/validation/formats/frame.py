"""A frame: it must be possible to measure in it."""

from contextlib import suppress

from semgauge.spec.errors import InputError
from semgauge.text import Segmenter
from semgauge.text.measuring.frame import MIN_BASELINE
from semgauge.validation.rules import Context, Faults, Json, holds


def faults(frame: Json, context: Context) -> Faults:
    count = len(set(frame["baseline"]))
    message = f"it has {count} different sentences, and is singular with fewer than {MIN_BASELINE}"
    yield from holds("BASE-4", "$.baseline", count >= MIN_BASELINE, message)
    with suppress(InputError):  # The frame may need a version of its segmenter that is not here.
        segmenter = Segmenter(**{**frame["segmenter"], "words": int(frame["segmenter"]["words"])})
        for part in ("reference", "like_length_texts"):
            for n, text in enumerate(frame.get(part) or ()):
                segments = segmenter.split(text)
                yield from holds("DOC-6", f"$.{part}[{n}]", segments, "it has no segment")
