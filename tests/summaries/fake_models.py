"""Stand-ins for the models. Run as a program it is the command line with them.

The NLI model finds entailment when the premise has every word of the hypothesis, and contradiction
when it has all but one. It is killed on reading $KILL_ON, and logs what it reads to $NLI_LOG.
"""

import os
import re
import runpy
import signal
from pathlib import Path

import numpy as np

from semgauge.cli.app import main
from semgauge.text.models import abstractive
from semgauge.text.models.judges import nli

ENCODER = runpy.run_path(str(Path(__file__).parents[1] / "text" / "fake_model.py"))


def words(text):
    return set(re.findall(r"\w+", text.lower())) - {"the", "a", "and"}


class FakeClassifier:
    window = 200
    budget = 400

    def __init__(self):
        self.seen = []

    def count(self, pairs):
        return [len(f"{premise} {hypothesis}".split()) for premise, hypothesis in pairs]

    def classify(self, pairs):
        assert max(self.count(pairs)) <= self.window
        self.seen += pairs
        if any(os.environ.get("KILL_ON", "\0") in hypothesis for _, hypothesis in pairs):
            os.kill(os.getpid(), signal.SIGKILL)
        if log := os.environ.get("NLI_LOG"):
            with Path(log).open("a") as file:
                file.writelines(hypothesis + "\n" for _, hypothesis in pairs)
        missing = [len(words(hypothesis) - words(premise)) for premise, hypothesis in pairs]
        return np.array([{0: [0.96, 0.01], 1: [0.02, 0.97]}.get(n, [0.04, 0.1]) for n in missing])

    def classify_all(self, batches):
        return map(self.classify, batches)


class FakeWriter:
    """Writes the first words of what it reads."""

    window = 120

    def __init__(self):
        self.seen = []

    def count(self, texts):
        return [len(text.split()) for text in texts]

    def write(self, texts, tokens):
        assert max(self.count(texts)) <= self.window
        self.seen += texts
        return [" ".join(text.split()[:tokens]) for text in texts]


def install(set_attribute=setattr):
    classifier, writer = FakeClassifier(), FakeWriter()
    set_attribute(nli, "load_classifier", lambda model: classifier)
    set_attribute(abstractive, "load_writer", lambda model: writer)
    return ENCODER["install"](set_attribute), classifier, writer


if __name__ == "__main__":
    install()
    main()
