"""The fast path: BERT and its kin in numpy, from a model's own files, with no torch to import.

`choice` decides whether a model takes it, by comparing its results with the library's.
"""
