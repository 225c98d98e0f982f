"""Choosing which summaries can replace their documents in an index."""
