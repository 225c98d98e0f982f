"""Edition 1: reports that list facts, with summaries that restate them one by one."""
