"""Compression records: their layers, verdicts and settings, one at a time or in batches."""
