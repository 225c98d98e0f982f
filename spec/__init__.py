"""The standard: its text, its schemas, and the reading, writing and hashing of its documents."""
