"""Judges: does a passage support a statement?"""
