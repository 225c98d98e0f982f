"""The rules of RELATE-DOC's formats."""
