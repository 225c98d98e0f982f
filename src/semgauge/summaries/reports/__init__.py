"""Records as text, as a page and as a gate for CI."""
