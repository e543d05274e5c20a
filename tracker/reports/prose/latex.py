"""The prose of a blueprint as HTML. Whatever is not understood loses its markup and keeps its words."""

import re
from collections.abc import Callable, Mapping
from unicodedata import normalize

from markupsafe import Markup, escape

from tracker.reports.prose.macros import EndlessMacroError, Macro, Tokens
from tracker.reports.prose.maths import Maths

MAX_NESTING = 40

_DISPLAYS = r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|tikzcd|tikzpicture)\*?"
_TOKEN = re.compile(
    rf"(?P<opens>\$\$?|\\[\[(]|\\begin\s*\{{(?P<environment>{_DISPLAYS})\}})"
    r"|\\verb(?P<bar>[^a-zA-Z\s*]).{0,200}?(?P=bar)"
    r"|\\(?:url|href)\{[^{}\s]{0,2000}\}|\\[a-zA-Z]+|\\.|%[^\n]*(?:\n[ \t]*)?"
    r"|\s+|---?|``|''|[^\W_]+|.",
    re.DOTALL,
)
_INSIDE_FORMULA = re.compile(r"\\end\s*\{[\w*]{1,20}\}|\\.|%[^\n]*|\$\$?|[{}]", re.DOTALL)
_CLOSERS = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)"}
_STYLES = {
    **dict.fromkeys(["emph", "textit", "textsl", "em", "it", "itshape", "sl"], "em"),
    **dict.fromkeys(["textbf", "bf", "bfseries", "paragraph", "subsubsection", "subsection"], "strong"),
    **dict.fromkeys(["texttt", "tt", "ttfamily"], "code"),
    **{"underline": "u", "textsuperscript": "sup", "textsubscript": "sub"},
}
_SWITCHES = {"em", "it", "itshape", "sl", "bf", "bfseries", "tt", "ttfamily"}
_LISTS = {"itemize": "ul", "enumerate": "ol", "description": "ul"}
_REFERENCES = {"ref", "cref", "Cref", "autoref", "eqref", "nameref"}
_WITH_UNSEEN_ARGUMENT = {"label", "index", "vspace", "hspace", "color", "textcolor", "includegraphics"}
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        map(chr, [*range(0x300, 0x305), *range(0x306, 0x309), 0x30A, 0x30B, 0x30C, 0x327, 0x328]),
        strict=True,
    )
)
_SYMBOLS = {
    **dict(
        zip(
            ["ss", "o", "O", "l", "L", "ae", "AE", "oe", "OE", "aa", "AA", "i", "S", "P"],
            "ßøØłŁæÆœŒåÅı§¶",
            strict=True,
        )
    ),
    **dict.fromkeys(["dots", "ldots", "textellipsis"], "…"),
    **dict.fromkeys(["quad", "qquad"], " "),
    **{"textendash": "–", "textemdash": "—", "textbackslash": "\\", "textunderscore": "_"},
    **{"LaTeX": "LaTeX", "TeX": "TeX"},
}
_TYPOGRAPHY = {"~": "\xa0", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "'": "’", "&": " "}
_ESCAPES = {**{c: c for c in "%$&#_{}"}, **dict.fromkeys(" \n,;:", " "), **dict.fromkeys("-/@!", "")}


def split_prose(text: str) -> list[str]:
    """Words, commands and braces. A whole formula is one token."""
    tokens = []
    position = 0
    while found := _TOKEN.match(text, position):
        position = _end_of_formula(text, found) if found["opens"] else found.end()
        if found[0][0] != "%":
            tokens.append(text[found.start() : position])
    return tokens


def _end_of_formula(text: str, opening: re.Match[str]) -> int:
    closer = _CLOSERS.get(opening[0]) or rf"\end{{{opening['environment']}}}"
    depth = 0
    for found in _INSIDE_FORMULA.finditer(text, opening.end()):
        depth += (found[0] == "{") - (found[0] == "}")
        if closer == "$" and found[0][0] == "$" and depth <= 0:
            return found.start() + 1
        if closer != "$" and found[0].replace(" ", "") == closer:
            return found.end()
    return len(text)


def latex_to_html(
    text: str, macros: Mapping[str, Macro], maths: Maths, reference: Callable[[str, str], Markup]
) -> Markup:
    """`reference` gives the HTML for a command, such as `eqref`, and one label."""
    try:
        return _Writer(Tokens(text.strip(), macros, split_prose), maths, reference).html()
    except EndlessMacroError as error:
        maths.failures.append((text.strip(), str(error)))
        return Markup('<code class="formula-source display">{}</code>').format(text)


class _Writer:
    def __init__(self, tokens: Tokens, maths: Maths, reference: Callable[[str, str], Markup]) -> None:
        self.tokens = tokens
        self.maths = maths
        self.reference = reference
        self.out: list[str] = []
        self.closings: list[str] = []  # the HTML that ends each open group or environment

    def html(self) -> Markup:
        for token in self.tokens:
            if (opening := _TOKEN.match(token)) and opening["opens"]:
                self._formula(token, opening[0])
            elif token.isspace():
                self._space(paragraph=token.count("\n") > 1)
            elif token == "{":
                self._open("", "")
            elif token == "}":
                self._close()
            elif token[0] == "\\":
                self._command(token[1:])
            else:
                self.out.append(escape(_TYPOGRAPHY.get(token, token)))
        return Markup("".join([*self.out, *reversed(self.closings)]).strip())

    def _space(self, *, paragraph: bool) -> None:
        gap = '<span class="par"></span>'
        after_block = not self.out or self.out[-1].startswith((gap, '<span class="display">', "<ul", "<ol"))
        if not after_block:
            self.out.append(gap if paragraph else " ")

    def _formula(self, token: str, opener: str) -> None:
        if opener in _CLOSERS:
            token = token[len(opener) :].removesuffix(_CLOSERS[opener])
        self.out.append(self.maths.render(token, display=opener not in ("$", r"\(")))

    def _open(self, opening: str, closing: str) -> None:
        shown = len(self.closings) < MAX_NESTING
        self.out.append(opening if shown else "")
        self.closings.append(closing if shown else "")

    def _close(self) -> None:
        if self.closings:
            self.out.append(self.closings.pop())

    def _wrap_argument(self, opening: str, closing: str) -> None:
        if not self.tokens.take("{"):
            self.tokens.push(self.tokens.argument() + "}")
        self._open(opening, closing)

    def _command(self, name: str) -> None:
        tokens = self.tokens
        if name in _SWITCHES:
            tokens.skip_space()
            self.closings = self.closings or [""]
            if len(self.closings) < MAX_NESTING and f"</{_STYLES[name]}>" not in self.closings[-1]:
                self.out.append(f"<{_STYLES[name]}>")
                self.closings[-1] = f"</{_STYLES[name]}>{self.closings[-1]}"
        elif name in _STYLES:
            tokens.take("*")
            self._wrap_argument(f"<{_STYLES[name]}>", f"</{_STYLES[name]}>")
        elif name in ("begin", "end", "item"):
            self._environment(name)
        elif name in _REFERENCES:
            labels = tokens.argument().split(",")
            self.out.append(Markup(", ").join(self.reference(name, label.strip()) for label in labels))
        elif name.startswith(("url{", "href{")):
            self._link(name)
        elif name.startswith("verb") and not name.isalpha():
            self.out.append(Markup("<code>{}</code>").format(name[5:-1]))
        elif name in ("cite", "citep", "citet"):
            detail = tokens.option()
            self.out.append(escape(f"[{tokens.argument()}"))
            tokens.push(f", {detail}]" if detail else "]")
        elif name == "footnote":
            self._wrap_argument(" <small>(", ")</small>")
        elif name == "texorpdfstring":
            for_print, _ = tokens.argument(), tokens.argument()
            tokens.push(for_print)
        elif name == "ensuremath":
            self.out.append(self.maths.render(tokens.argument(), display=False))
        elif name in _WITH_UNSEEN_ARGUMENT:
            tokens.take("*")
            tokens.option()
            tokens.argument()
        elif name in ("\\", "newline", "par"):
            self._space(paragraph=True)
        else:
            self._character(name)

    def _character(self, name: str) -> None:
        if name in _ESCAPES:
            text = _ESCAPES[name]
        elif name in _ACCENTS:
            letters = self.tokens.argument().replace(r"\i", "i")
            text = (
                normalize("NFC", letters[:1] + _ACCENTS[name] + letters[1:]) if letters.isalpha() else letters
            )
        else:
            text = _SYMBOLS.get(name, "") if name.isalpha() else name
            if text.isalpha() and len(text) == 1:
                self.tokens.skip_space()
        self.out.append(escape(text))

    def _environment(self, command: str) -> None:
        if command == "item":
            in_list = bool(self.closings) and self.closings[-1].endswith(("</ul>", "</ol>"))
            self.out.append("<li>" if in_list else "<br>")
            if label := self.tokens.option():
                self.tokens.push(rf"\textbf{{{label}}} ")
            return
        name = self.tokens.argument().strip().rstrip("*")
        if command == "end":
            self._close()
        elif name in _LISTS:
            self.tokens.option()
            self._open(f"<{_LISTS[name]}>", f"</{_LISTS[name]}>")
        else:
            if name in ("tabular", "minipage"):
                self.tokens.argument()
            self._open('<span class="block">', "</span>")

    def _link(self, command: str) -> None:
        name, _, written = command[:-1].partition("{")
        address = re.sub(r"\\([#%&_~])", r"\1", written)
        on_the_web = address.lower().startswith(("https://", "http://"))
        opening, closing = (f'<a href="{escape(address)}">', "</a>") if on_the_web else ("", "")
        if name == "url":
            self.out.append(f"{opening}{escape(address)}{closing}")
        else:
            self._wrap_argument(opening, closing)
