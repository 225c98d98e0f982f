"""A stand-in for a model: each word has a fixed random vector, and a text is their sum.

Run as a program it is the command line with this model, killed after $KILL_AFTER batches if set.
"""

import os
import signal
import zlib

import numpy as np

from semgauge.cli.app import main
from semgauge.text.measuring import profiles, shipped
from semgauge.text.models import embedding


def vector(text):
    seeds = (zlib.crc32(word.strip(".,").lower().encode()) for word in text.split())
    return np.sum([np.random.default_rng(seed).normal(size=48) for seed in seeds], axis=0)


class FakeEncoder:
    window = 32
    budget = 64

    def __init__(self):
        self.seen = []

    def count(self, texts):
        return [sum(1 + len(word) // 20 for word in text.split()) for text in texts]

    def encode_all(self, batches):
        for number, batch in enumerate(batches):
            if str(number) == os.environ.get("KILL_AFTER"):
                os.kill(os.getpid(), signal.SIGKILL)
            self.seen += batch
            # Like the real library, it cuts off what does not fit.
            yield np.array([vector(" ".join(text.split()[: self.window])) for text in batch])


def forget():
    profiles.fitted_baseline.cache_clear()
    profiles._reference_sets.cache_clear()


def install(set_attribute=setattr):
    encoder = FakeEncoder()
    set_attribute(embedding, "load_encoder", lambda model: encoder)
    # What is shipped for the default frame came from the real model.
    set_attribute(shipped, "baseline_rows", lambda frame: None)
    set_attribute(shipped, "reference_sets", lambda frame: {})
    forget()
    return encoder


if __name__ == "__main__":
    install()
    main()
