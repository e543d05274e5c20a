"""Talking to the runner: its variables, its files and its log."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.errors import InputError


def variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise InputError(f"{name} is not set; this command is for action.yml, on a GitHub Actions runner")


def set_output(name: str, value: object) -> None:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    delimiter = secrets.token_hex(16)
    _append("GITHUB_OUTPUT", f"{name}<<{delimiter}\n{text}\n{delimiter}\n")


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


@contextmanager
def commands_stopped() -> Iterator[None]:
    """Lean's messages and users' text may look like workflow commands; in here the runner obeys none."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", flush=True)
    try:
        yield
    finally:
        print(f"::{token}::", flush=True)


def _append(name: str, text: str) -> None:
    with Path(variable(name)).open("a", encoding="utf-8", errors="replace", newline="\n") as file:
        file.write(text)
