"""A project's status, in each of its forms."""
