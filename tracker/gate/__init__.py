"""The lock on statements, the check against it, and what changed between two states of a project."""
