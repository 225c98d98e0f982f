"""Documents and their summaries, built from typed facts."""
