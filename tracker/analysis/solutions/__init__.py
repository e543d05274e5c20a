"""Statements that are kept apart from their proofs, matched with those proofs."""
