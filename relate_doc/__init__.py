"""RELATE-DOC: summaries that are wrong in exactly one known way."""
