"""Digests of what a statement says, from its source alone."""
