"""Source evidence: what the text of a project shows without a toolchain."""
