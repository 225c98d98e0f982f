"""From files of text to vectors and profiles. Only this package loads models."""
