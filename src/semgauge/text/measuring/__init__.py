"""Frames and profiles, and the geometry behind them."""
