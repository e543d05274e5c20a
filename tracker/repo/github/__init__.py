"""GitHub: its REST API, tasks as issues, and the Action."""

DEFAULT_LIMIT = 20  # issues that one sync opens
