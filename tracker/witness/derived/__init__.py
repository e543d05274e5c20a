"""Witnesses derived from Lean statements."""
