"""Corruptions of what a claim is about: its numbers, units, dates and names."""
