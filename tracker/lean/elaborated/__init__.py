"""Lean with its environment. Nothing here can make a declaration `proved`."""
