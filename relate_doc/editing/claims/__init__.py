"""Corruptions of what a text claims: whether, why and how far a thing is so."""
