"""The loop from a task to a verified proof: `problem`, `verify` and `attempt`."""
