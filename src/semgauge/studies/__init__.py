"""Reruns of the experiments in the paper and the chapter.

Each plain module here is one study, named after its file: its docstring's first line is its title,
and `run(lab)` returns its `Result`. `kit` is how all of them load, cache and report.
"""

from semgauge.plots import plot
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.runner import Report, reproduce, study_titles

__all__ = ["Lab", "Report", "plot", "reproduce", "study_titles"]
