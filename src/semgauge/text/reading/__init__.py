"""Files, the rows of tables, Markdown and HTML."""
