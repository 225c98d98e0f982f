"""Dividing a text into the segments that a profile is made from."""
