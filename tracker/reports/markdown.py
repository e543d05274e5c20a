"""Users' text in GitHub Markdown: it stays text, and mentions no person or issue."""

import re
from urllib.parse import quote

from tracker.reports.console import printable

_SPECIAL = re.compile(r"[\\`*\[\]<>&|~$#!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_STARTS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=]))")
# GitHub links these after rendering, so a backslash does not stop it. A zero-width space does.
_REFERENCE = re.compile(r"@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=[\w+\\-]{1,40}:)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "&#8203;"


def inline(text: str) -> str:
    """One line that is safe in a paragraph, heading, list item, link text or table cell."""
    escaped = _SPECIAL.sub(r"\\\g<0>", _one_line(text))
    escaped = _STARTS_A_BLOCK.sub(r"\g<0>\\", escaped)
    return _REFERENCE.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)


def code(text: str, *, in_table: bool = False) -> str:
    """A code span. A table splits its cells before it reads spans, so there `|` needs a backslash."""
    line = _one_line(text)
    if not line:
        return ""
    ticks = _more_backticks(line, at_least=1)
    space = " " if "`" in line else ""
    if in_table:
        line = line.replace("|", "\\|")
    return f"{ticks}{space}{line}{space}{ticks}"


def fence(text: str, language: str = "") -> str:
    """A block of code that the text cannot close."""
    body = printable(text.replace("\r\n", "\n")).strip("\n")
    ticks = _more_backticks(body, at_least=3)
    return f"{ticks}{language}\n{body}\n{ticks}"


def link(label: str, url: str) -> str:
    """`label`, which is Markdown already, as a link. Anything but a web address links nowhere."""
    if not url.lower().startswith(("https://", "http://")):
        return label
    return f"[{label}]({quote(url, safe=':/?#@!&=+,;%', errors='replace')})"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _more_backticks(text: str, *, at_least: int) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(at_least, longest + 1)
