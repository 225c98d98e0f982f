"""Eight short sources with summaries of four kinds, written by a model for this project."""

import json
from importlib.resources import files

from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure
from semgauge.text.measuring.frame import Frame

KINDS = ("faithful", "partial", "lossy", "off_topic")
PARTIAL_SENTENCES = 4  # of six


def sources_and_summaries(lab: Lab, frame: Frame) -> dict[str, list[Measurement]]:
    """Under "source" and each of KINDS, one text for each source.

    A faithful summary rewords every sentence, a partial one is the start of that, a lossy one
    is a single vague sentence, and an off-topic one is the lossy summary of another source.
    """
    lines = (files(__package__) / "summaries.jsonl").read_bytes().splitlines()
    rows = [json.loads(line) for line in lines]
    texts = {
        kind: measure([row[kind] for row in rows], frame, lab.progress)
        for kind in ("source", "faithful", "lossy")
    }
    texts["partial"] = [text.first(PARTIAL_SENTENCES) for text in texts["faithful"]]
    texts["off_topic"] = [*texts["lossy"][1:], texts["lossy"][0]]
    return texts
