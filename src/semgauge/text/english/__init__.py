"""English as it is written: its tokens, numbers, dates and clauses."""
