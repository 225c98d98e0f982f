"""The standard's mathematics in plain numpy, one quantity to a function.

`ops` checks its arguments and speaks JSON values. Every other function trusts its arguments:
rows have unit length (`vectors.unit_rows`), k counts segments, m quanta and d dimensions.
"""
