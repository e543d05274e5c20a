"""Evaluating a lowered statement at one input."""
