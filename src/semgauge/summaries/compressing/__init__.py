"""Making a summary of a given length."""
