"""The errors that end a command with one line and no traceback."""


class InputError(Exception):
    """Unusable input or call (exit 2). The message says where, what, and what to do."""


class FileChanged(InputError):
    """A file that was read late no longer has the content that the command began with."""


def in_words(error: Exception) -> str:
    """Where it went wrong, what did, and what to do."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory; free some, or `exclude` part of the project in obligations/config.toml"
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}; check the path, its permissions and the free space"
    if isinstance(error, UnicodeError):
        return f"a name or a text is not UTF-8 ({str(error)[:200]}); rename it, or save it as UTF-8"
    if isinstance(error, RecursionError):
        return "something in the input is nested too deeply to be read; flatten it"
    return (
        f"unexpected {type(error).__name__}: {str(error)[:200]}; run the command again with"
        " OBLIGATIONS_TRACEBACK=1, and report what it prints"
    )
