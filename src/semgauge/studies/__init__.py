"""Reruns of the experiments in the paper and the chapter."""
