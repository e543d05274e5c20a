"""The errors that end a command with one line and no traceback."""


class InputError(Exception):
    """Unusable input or call (exit 2). The message says where, what, and what to do."""


class FileChanged(InputError):
    """A file that was read late no longer has the content that the command began with."""
