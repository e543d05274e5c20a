"""Lake: running it, and reading its settings, traces and output."""
