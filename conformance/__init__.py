"""Checking an implementation against the standard."""
