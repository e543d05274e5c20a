"""The task list, in each of its forms."""
