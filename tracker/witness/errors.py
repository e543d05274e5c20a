"""The error of the public API."""


class WitnessError(Exception):
    """A misuse of the API. The message says what to write instead."""
