"""Statements that are kept apart from their proofs: Prove2me's layout, and comparator's."""
