"""The errors that end a command with one line and no traceback."""


class InputError(Exception):
    """Unusable input or call (exit 2). The message says where, what, and what to do."""
