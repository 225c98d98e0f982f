"""A standard, a reference and a conformance suite for measuring the meaning of texts."""
