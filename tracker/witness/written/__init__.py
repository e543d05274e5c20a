"""Witnesses that people write in Python: finding, loading, calling and judging them."""
