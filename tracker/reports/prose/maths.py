"""Formulas as HTML: MathML or, where that cannot be made, their source."""

import re
from collections.abc import Callable

from markupsafe import escape

from tracker.reports.prose.failures import Failures
from tracker.reports.prose.formulas import ALIGNED, PICTURE, PICTURES, Formula, Row
from tracker.reports.prose.mathml import FormulaError, to_mathml

_SHOWN_LINES_OF_A_PICTURE = 8
_UNKNOWN_COMMAND = re.compile(r'unknown command "(\\[^"]+)"')


def inline_formula(formula: Formula, failures: Failures) -> str:
    try:
        return _converted(formula, formula.rows("")[0].latex, display=False)
    except FormulaError as error:
        return _as_source(formula, error, failures, "")


def with_punctuation(html: str, marks: str) -> str:
    """An inline formula and what follows it. A browser would otherwise start a line with a comma."""
    before, joint, last = html.rpartition("<wbr>")
    if last.count("<math") != last.count("</math>"):  # that break is inside a text
        return html + marks
    return f'{before}{joint}<span class="unbroken">{last}{marks}</span>'


def displayed_formula(
    formula: Formula, environment: str, number: Callable[[Row], str], failures: Failures
) -> str:
    """`number` gives the HTML of a row's number, or nothing. It is asked about each row in turn."""
    name = environment.rstrip("*")
    rows = formula.rows(name)
    if name == "multline":
        _number_the_last_only(rows)
    for row in rows:
        row.numbered &= environment == name and name not in ("", "displaymath", "prooftree", *PICTURES)
    numbers = [number(row) for row in rows]
    offset = 0  # of the row at hand
    try:
        if name in ALIGNED:
            try:
                return _aligned(formula, rows, numbers)
            except FormulaError:
                for row in rows:  # only to find the place
                    _converted(formula, row.latex.replace("&", " "), display=True)
                    offset += len(row.latex) + 2
                offset = -len(formula.latex)
                raise
        lines = []
        for row, shown in zip(rows, numbers, strict=True):
            lines.append(_between_rows(row.text_above))
            if shown or row.latex.strip():
                lines.append(_line(_converted(formula, row.latex, display=True), shown))
            offset += len(row.latex) + 2
        return "".join(lines)
    except FormulaError as error:
        source = _as_source(formula, FormulaError(str(error), offset + error.offset), failures, " display")
        if formula.fault == PICTURE and formula.source.count("\n") > _SHOWN_LINES_OF_A_PICTURE:
            source = f'<details class="picture"><summary>A picture, as source</summary>{source}</details>'
        return _numbered(source, " ".join(filter(None, numbers)))


def _aligned(formula: Formula, rows: list[Row], numbers: list[str]) -> str:
    """One table for each run of rows that no text parts."""
    runs: list[tuple[str, list[str]]] = []
    for row, number in zip(rows, numbers, strict=True):
        if row.text_above or not runs:
            runs.append((row.text_above, []))
        runs[-1][1].append(row.latex + (formula.insert(number, as_tag=True) if number else ""))
    pieces: list[str] = []
    for text, lines in runs:
        table = r"\begin{align*}" + r"\\".join(lines) + r"\end{align*}"
        pieces += _between_rows(text), _line(_converted(formula, table, display=True), "")
    return "".join(pieces)


def _between_rows(html: str) -> str:
    return f'<span class="block">{html}</span>' if html else ""


def _number_the_last_only(rows: list[Row]) -> None:
    last = rows[-1]
    for row in rows[:-1]:
        last.labels += row.labels
        last.numbered &= row.numbered
        if row.tag is not None:
            last.tag, last.bare_tag = row.tag, row.bare_tag
        row.labels, row.tag, row.numbered = [], None, False


def _converted(formula: Formula, latex: str, *, display: bool) -> str:
    if formula.fault:
        raise FormulaError(formula.fault)
    return formula.with_inserts(to_mathml(latex, display))


def _line(mathml: str, number: str) -> str:
    return _numbered(f'<span class="display">{mathml}</span>', number)


def _numbered(html: str, number: str) -> str:
    return f'<span class="equation">{html}{number}</span>' if number else html


def _as_source(formula: Formula, error: FormulaError, failures: Failures, style: str) -> str:
    unknown = _UNKNOWN_COMMAND.match(cause := str(error))
    place, macro = formula.locate(-1 if formula.fault else error.offset, unknown[1] if unknown else "")
    if macro:
        cause += f", in the macro `{macro}`"
    if not (formula.is_unclosed or formula.unclosed_inside):  # the writer reports those, as errors
        failures.add_formula(formula.source, cause, place)
    title = f"Not rendered: {escape(cause)}"
    return f'<code class="formula-source{style}" title="{title}">{escape(formula.source)}</code>'
