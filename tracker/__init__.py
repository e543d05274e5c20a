"""What is proved in a Lean 4 project. Only `tracker.witness` is a public Python API."""

__version__ = "0.1.0"
