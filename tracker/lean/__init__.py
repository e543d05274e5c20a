"""Lean to declarations: the source scan, the build log, the compiled environment and Lake."""
