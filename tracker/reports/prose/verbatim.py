"""Text that TeX takes as it stands: `\\verb`, addresses, and environments such as `verbatim`."""

import re
from textwrap import dedent

from markupsafe import escape

from tracker.latex.stream import Stream
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.unclosed import report_environment

# A comment or verbatim text, which the stream gives as one token of the same length.
LITERAL = re.compile(
    r"\\(?:(?:verb\*?|lstinline)(?P<bar>.)(?P<verb>.*?)(?P=bar)|(?P<link>url|href)\{(?P<address>[^{}]*)\}"
    r"|begin\s*\{(?P<raw>[a-zA-Z*]+)\}(?:\[[^]\n]*\])?(?:\{\w*\})?(?P<block>.*?)(?:\\end\{(?P=raw)\}|\Z))",
    re.DOTALL,
)


def verbatim_block(found: re.Match[str], stream: Stream, failures: Failures) -> str:
    """`found` is a match of `LITERAL`. A token holds only one line, so the others are read here."""
    name, text = found["raw"], found["block"]
    if found.end("block") == found.end():
        rest = stream.match(re.compile(rf"(.*?)(?:(\\end\{{{re.escape(name)}\}})|\Z)", re.DOTALL))
        text += rest[1] if rest else ""
        if not (rest and rest[2]):
            report_environment(failures, name, stream.place)
    code = dedent(text).lstrip("\n").rstrip()
    return f"<pre><code>{escape(code)}</code></pre>"
