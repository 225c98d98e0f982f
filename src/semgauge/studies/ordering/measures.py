"""The measures of the published table. Each is turned so that more means more is said."""

import re
import zlib

import numpy as np
from scipy.stats import entropy

from semgauge.reference.vectors import Array, cosines
from semgauge.studies.ordering.checks import texts
from semgauge.text.geometry import directions
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.profiles import profile_many
from semgauge.text.measuring.resolution import anisotropy
from semgauge.text.models.embedding import Progress, embed

LONGEST_NGRAM = 4


def vendi(x: Array) -> float:
    """Unit rows (k, d) -> exp of the entropy of the eigenvalues of their cosines over k."""
    return float(np.exp(entropy(np.linalg.eigvalsh(cosines(x)).clip(0))))


def compression_ratio(text: str) -> float:
    """The size after DEFLATE, over the size before."""
    data = text.encode()
    return len(zlib.compress(data, 9)) / len(data)


def distinct_ngrams(text: str) -> float:
    """Of all runs of one to four words, the share that are different."""
    words = re.findall(r"[\w']+", text.lower())
    sizes = range(1, LONGEST_NGRAM + 1)
    runs = [tuple(words[start : start + n]) for n in sizes for start in range(len(words) - n + 1)]
    return len(set(runs)) / len(runs)


def measure(
    frame: Frame | None = None, *, progress: Progress | None = None
) -> dict[str, dict[str, float]]:
    """The built-in measures' scores, by measure and then by text.

    A scalar is left out unless the frame gives it for every text.
    """
    frame = frame or Frame.default()
    joined = {name: " ".join(sentences) for name, sentences in texts().items()}
    profiles = profile_many(joined.values(), frame, progress=progress)
    scores: dict[str, dict[str, float]] = {}
    for (name, text), profile in zip(joined.items(), profiles, strict=True):
        x = directions(embed(profile.sentences, frame.model))
        values = {
            **profile.geometry.coordinates._asdict(),
            "s_rank": profile.s_rank,
            "s_minmax": profile.s_minmax,
            "sil": profile.geometry.sil,
            "vendi": vendi(x),
            "1 - mean cosine": 1 - anisotropy(x) if len(x) > 1 else 0,
            "compression ratio": compression_ratio(text),
            "distinct n-grams": distinct_ngrams(text),
            "characters": len(text),
        }
        for column, value in values.items():
            if value is not None:
                scores.setdefault(column, {})[name] = value
    return {column: found for column, found in scores.items() if len(found) == len(joined)}
