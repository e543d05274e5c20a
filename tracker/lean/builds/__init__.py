"""The steps around a build: whether it may start, which of its results count, and what was edited."""
