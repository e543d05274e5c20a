"""Kernel evidence: what the compiled environment holds."""
