"""LaTeX without macros as MathML, through the converter math-core."""

import re
from functools import cache, lru_cache

from math_core import LatexError, LatexToMathML

# The converter recurses, and overflows the stack of the whole process at a depth of a few thousand.
MAX_COMMANDS = 1_000
MAX_DEPTH = 50
_BREAK_INLINE, _BREAK_DISPLAYED = 24, 48  # characters of source past which a formula may take two lines
_MAX_REPAIRS = 100

# Chromium often draws it too thin to see, and a bar changes the meaning. The style sheet draws it instead.
_STRETCHED_LINE = '<mo stretchy="true">\u0332</mo>'
_SYMBOLS = {"∅": r"\emptyset ", "⊥": r"\perp ", "⊤": r"\top ", "∞": r"\infty ", "√": r"\surd "}
_FULL_STOP = re.compile(r"(?<!\.)\.\Z")
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|(\}|\\right\b|\\end\b)|\\.")
# What only adjusts the layout, and so can go where the converter refuses it: by the error's first words.
_DISPENSABLE = {
    'Found "\\': re.compile(r"\\(?:no|display)?limits"),
    'There must be a parenthesis after "\\big': re.compile(r"\\[bB]igg?[lrm]?"),
    "Unknown color": re.compile(r"\\color\s*\{[^{}]*\}"),
}
_STRUCTURE = re.compile(
    r'<(?:mo(?: stretchy="false")?>(?P<operator>[=≠≤≥≈≡≅≃∈⊂⊆→⟶↦↔⇒⇔⟹⟺≔∧∨+−,;]|&lt;|&gt;)</mo>'
    r"|mo[^<>]*>(?P<bracket>[][()⟨⟩])"
    r"|(?P<slash>/?)(?!(?:math|m[ion]|mtext)\b)\w+[^<>]*(?<!/)>)"  # an element that holds others
)


class FormulaError(Exception):
    def __init__(self, reason: str, offset: int = 0) -> None:
        super().__init__(reason)
        self.offset = offset  # in the LaTeX


@lru_cache(maxsize=20_000)
def to_mathml(latex: str, display: bool) -> str:
    _check_size(latex)
    mathml = _convert(latex, display).replace(_STRETCHED_LINE, '<mspace class="rule"/>')
    mathml = mathml.replace("<mo minsize", '<mo lspace="0" rspace="0" minsize')  # `\big(` is no operator
    if len(latex) > (_BREAK_DISPLAYED if display else _BREAK_INLINE):
        return _with_breaks(mathml, '<math displaystyle="true">' if display else "<math>")
    return mathml


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def _convert(latex: str, display: bool) -> str:
    for _ in range(_MAX_REPAIRS):
        try:
            return _converter().convert_with_local_state(latex, displaystyle=display)
        except (LatexError, UnicodeError) as error:
            byte, _, reason = _FULL_STOP.sub("", " ".join(str(error).split())).partition(": ")
            offset = len(latex.encode()[: int(byte)].decode(errors="ignore")) if byte.isdigit() else 0
        if reason.lower().startswith("direct unicode input"):
            symbol = reason.rstrip("'")[-1]
            latex = latex.replace(symbol, _SYMBOLS.get(symbol) or rf"{{\text{{{symbol}}}}}")
            continue
        patterns = (pattern for words, pattern in _DISPENSABLE.items() if reason.startswith(words))
        found = (it for pattern in patterns for it in pattern.finditer(latex))
        if not (cause := min(found, key=lambda it: abs(offset - it.start()), default=None)):
            break
        latex = latex[: cause.start()] + " " * len(cause[0]) + latex[cause.end() :]
    raise FormulaError(reason[:1].lower() + reason[1:], offset)


def _check_size(latex: str) -> None:
    if len(latex) <= MAX_DEPTH:
        return
    depth = deepest = 0
    for opens, closes in _NESTING.findall(latex):
        depth = max(0, depth + bool(opens) - bool(closes))
        deepest = max(deepest, depth)
    if deepest > MAX_DEPTH or latex.count("\\") > MAX_COMMANDS:
        raise FormulaError(f"past the limit of {MAX_COMMANDS:,} commands, nested {MAX_DEPTH} deep")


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
