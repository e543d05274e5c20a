"""Missions: their nodes, their edges, and where a plan differs from Lean."""
