"""LaTeX formulas as MathML."""

import re
from collections.abc import Callable, Iterator, Mapping
from html import unescape

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from tracker.reports.prose.macros import DEFINERS, EndlessMacroError, Macro, Tokens, read_definitions

# The converter recurses, and overflows the stack of the whole process at a depth of a few thousand.
MAX_COMMANDS = 1_000
MAX_DEPTH = 50
_BREAK_BEYOND = (
    24,
    48,
)  # characters of source, inline and displayed, past which a formula may take two lines

# Common commands that the converter lacks, in terms of those it has.
_STAND_INS = {
    **dict.fromkeys([r"\dotsc", r"\dotso"], Macro(r"\ldots")),
    **dict.fromkeys([r"\dotsb", r"\dotsi", r"\dotsm"], Macro(r"\cdots")),
    **dict.fromkeys([r"\mathbbm", r"\mathds"], Macro(r"\mathbb")),
    **dict.fromkeys([r"\mbox", r"\hbox", r"\textnormal", r"\textup"], Macro(r"\text")),
    **dict.fromkeys([r"\ensuremath", r"\mathclap", r"\mathllap", r"\mathrlap"], Macro("{#1}", 1)),
    **dict.fromkeys([r"\xspace", r"\qedhere", r"\qed", r"\allowbreak", r"\hfill", r"\protect"], Macro("")),
    **dict.fromkeys([r"\nonumber", r"\notag"], Macro("")),
    **dict.fromkeys([r"\vspace", r"\footnote"], Macro("", 1)),
    **dict.fromkeys([r"\nicefrac", r"\sfrac"], Macro("{#1}/{#2}", 2)),
    r"\displaybreak": Macro("", 1, ""),
    r"\smash": Macro("{#2}", 2, ""),
    r"\substack": Macro(r"\begin{subarray}{c}#1\end{subarray}", 1),
    r"\intertext": Macro(r"\text{#1}\\", 1),
    r"\textcolor": Macro(r"{\color{#1}#2}", 2),
    r"\pmb": Macro(r"\boldsymbol"),
    r"\centernot": Macro(r"\not"),
    r"\varprojlim": Macro(r"\mathop{\underleftarrow{\mathrm{lim}}}"),
    r"\varinjlim": Macro(r"\mathop{\underrightarrow{\mathrm{lim}}}"),
}
# Equations are numbered across a mission, so the converter's own numbering stays off.
_ENVIRONMENTS = {
    **{name: name + "*" for name in ("equation", "align", "gather", "multline")},
    **dict.fromkeys(["alignat", "alignat*", "flalign", "flalign*", "eqnarray", "eqnarray*"], "align*"),
    **dict.fromkeys(["split", "alignedat"], "aligned"),
    "displaymath": "equation*",
    "smallmatrix": "matrix",
    "psmallmatrix": "pmatrix",
}
# Chromium often draws it too thin to see, and a bar changes the meaning. The style sheet draws it instead.
_STRETCHED_LINE = '<mo stretchy="true">\u0332</mo>'
_TEXT_COMMANDS = {r"\text", r"\textrm", r"\textit", r"\textbf", r"\textsf", r"\texttt"}
_DEFINES = re.compile(f"(?:{'|'.join(map(re.escape, sorted(DEFINERS)))})(?![a-zA-Z])")
_LENGTH = re.compile(r"\\\\\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
_TAG = re.compile(r"<(/?)(\w+)[^>]*?(/?)>|[^<]+")
_STRUCTURE = re.compile(
    r"<(?:mo>(?P<operator>[=≤≥≈≡∈⊂⊆→↦⇒⟹⟺≔+−,;]|&lt;|&gt;)</mo>|mo[^<>]*>(?P<bracket>[][()⟨⟩])"
    r"|(?P<slash>/?)(?!(?:math|m[ion]|mtext)\b)\w+[^<>]*(?<!/)>)"  # an element that holds others
)
_JOINERS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "munderover": "_^", "mfrac": "/"}
_SCRIPTS = {
    "_": dict(zip("0123456789aeijkmnpt", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₘₙₚₜ", strict=True)),
    "^": dict(zip("0123456789n′×*", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ′ˣ*", strict=True)),
}


class Maths:
    """Converts the formulas of one mission."""

    def __init__(self, macros: Mapping[str, Macro], equation_number: Callable[[str], str]) -> None:
        self.count = 0
        self.failures: list[tuple[str, str]] = []  # the source, and why
        self._macros = {**_STAND_INS, **macros}
        self._equation_number = equation_number
        self._rendered: dict[tuple[str, bool], Markup] = {}
        self._converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)

    def render(self, source: str, *, display: bool) -> Markup:
        """MathML or, where that cannot be made, the source."""
        self.count += 1
        if (source, display) in self._rendered:
            return self._rendered[source, display]
        try:
            mathml = self._converter.convert_with_local_state(self._prepare(source), displaystyle=display)
        except (LatexError, EndlessMacroError, ValueError) as error:
            reason = " ".join(re.sub(r"^\d+: ", "", str(error)).split()).rstrip(".")
            self.failures.append((source.strip(), reason))
            shown = Markup('<code class="formula-source{}" title="Not rendered: {}">{}</code>')
            return shown.format(" display" if display else "", reason, source.strip())
        mathml = mathml.replace(_STRETCHED_LINE, '<mspace class="rule"/>')
        mathml = mathml.replace("<mo minsize", '<mo lspace="0" rspace="0" minsize')  # `\big(` is no operator
        if len(source) > _BREAK_BEYOND[display]:
            mathml = _with_breaks(mathml, '<math displaystyle="true">' if display else "<math>")
        self._rendered[source, display] = Markup(
            f'<span class="display">{mathml}</span>' if display else mathml
        )
        return self._rendered[source, display]

    def _prepare(self, source: str) -> str:
        macros = self._macros
        if _DEFINES.search(source):
            defined, source = read_definitions(source)
            macros = macros | defined
        words = list(self._rewrite(Tokens(_LENGTH.sub(r"\\\\", source), macros)))
        _check_size(words)
        latex = "".join(words)
        if r"\tag" in latex and not re.match(r"\s*\\begin\{(?:equation|align|gather|multline)\*", latex):
            return rf"\begin{{equation*}}{latex}\end{{equation*}}"
        return latex

    def _rewrite(self, tokens: Tokens) -> Iterator[str]:
        last = ""
        for token in tokens:
            if token in (r"\begin", r"\end"):
                name = tokens.argument().strip()
                if token == r"\begin" and name.startswith(("alignat", "alignedat")):
                    tokens.argument()
                if "\\" in name:
                    raise ValueError("an environment's name holds a command")
                token += f"{{{_ENVIRONMENTS.get(name, name)}}}"
            elif token == r"\label":
                number = self._equation_number(tokens.argument())
                token = rf"\tag{{{number}}}" if number else ""
            elif token in (r"\eqref", r"\ref", r"\cref", r"\Cref"):
                label = tokens.argument()
                name = self._equation_number(label) or re.sub(r"[^\w:.-]|_", " ", label)
                token = rf"\text{{({name})}}"
            elif token[0] == "\\" and token[1:].isspace():
                token = "\\ "
            elif token == r"\@":
                token = "\\"
                last = ""
            elif token in _TEXT_COMMANDS and (text := tokens.argument()):
                # The converter has no maths inside text: close the text around it.
                pieces = text.split("$") if r"\$" not in text else [text]
                pieces[::2] = [rf"\@{token[1:]}{{{piece}}}" for piece in pieces[::2]]
                tokens.push("{" + "".join(pieces) + "}")
                continue
            elif token.isalpha() and last[:1] == "\\" and last[1:].isalpha():
                yield " "
            yield token
            last = token or last


def _check_size(words: list[str]) -> None:
    depth = commands = 0
    for word in words:
        depth += word in ("{", r"\left") or word.startswith(r"\begin{")
        depth -= depth > 0 and (word in ("}", r"\right") or word.startswith(r"\end{"))
        commands += word.startswith("\\")
        if depth > MAX_DEPTH or commands > MAX_COMMANDS:
            raise ValueError(f"past the limit of {MAX_COMMANDS:,} commands, nested {MAX_DEPTH} deep")
    if _DEFINES.search("".join(words)):
        raise ValueError("a macro defines another")


def _with_breaks(mathml: str, opening: str) -> str:
    """Browsers never break a line inside `<math>`, so it is split after relations outside brackets."""
    pieces = []
    start = mathml.index(">") + 1
    depth = brackets = 0
    for found in _STRUCTURE.finditer(mathml):
        if found.lastgroup == "operator" and not (depth or brackets):
            # An operator that ends its row would lose its spacing.
            pieces.append(f"{opening}{mathml[start : found.end()]}<mspace/></math><wbr>")
            start = found.end()
        elif found.lastgroup == "bracket":
            brackets = max(0, brackets + (1 if found["bracket"] in "([⟨" else -1))
        elif found.lastgroup == "slash":
            depth += -1 if found["slash"] else 1
    return "".join([*pieces, opening, mathml[start:]]) if pieces else mathml


def plain_text(html: str) -> str:
    """What our HTML says, for places that take no markup: `x_i²` for its formulas."""
    elements: list[tuple[str, list[str]]] = [("", [])]
    for tag in _TAG.finditer(html):
        if not tag[2]:
            elements[-1][1].append(unescape(tag[0]))
        elif tag[1] and len(elements) > 1:
            name, children = elements.pop()
            elements[-1][1].append(_element_text(name, children))
        elif not tag[3] and tag[2] not in ("br", "wbr"):
            elements.append((tag[2], []))
    text = "".join("".join(children) for _, children in elements)
    return " ".join(re.sub("[\u2061-\u2064\ufe00\ufe01]", "", text).split())


def _element_text(name: str, children: list[str]) -> str:
    if name == "mover" and len(children) == 1:  # under a rule
        return "".join(character + "\u0305" for character in children[0])
    if name == "msqrt":
        return "√" + "".join(children)
    if name not in _JOINERS or not children:
        return "".join(children)
    text = children[0]
    for joiner, child in zip(_JOINERS[name], children[1:], strict=False):
        small = _SCRIPTS.get(joiner, {})
        if all(character in small for character in child):
            text += "".join(small[character] for character in child)
        else:
            text += joiner + (child if child.isalnum() or len(child) == 1 else f"({child})")
    return text
