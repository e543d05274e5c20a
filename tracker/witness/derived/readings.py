"""What a conclusion says at one input: the conjunct that fails, its sides, its calls and its instances."""

import re
from contextlib import suppress
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.showing import ABOUT, value_text
from tracker.witness.derived.evaluate.syntax import comparison, role
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE
from tracker.witness.derived.statement import Statement
from tracker.witness.numbers.balls import Arithmetic, as_real
from tracker.witness.numbers.meter import NO_VALUE

_MAX_SIDE = 400
_BEFORE_DIFFERENCE = 40  # characters that stay of what two long sides have in common
_NEGATED = {"=": "≠", "≤": ">", "<": "≥", "∣": "∤"}
_RELATIONS = "=≠≤<≥>∣"


def failing_conjunct(statement: Statement, environment: Environment) -> tuple[str, Term] | None:
    """The text and the term of the first that is certainly false."""
    compiler, context = statement.compiler, statement.context
    for conjunct in statement.variant.parts.conjuncts:
        context.guessed = context.estimated = False
        term = compiler.theories.resolved(conjunct.term)
        known = compiler.proposition(term, statement.size)(environment)
        if known == FALSE and not (context.guessed or context.estimated):
            return conjunct.text, term
    return None


def outputs(statement: Statement, environment: Environment, claim: str, *, has_sides: bool) -> dict[str, str]:
    """By its text, the value of each call in the claim, unless that is shown as one of the sides."""
    compiler, context, found = statement.compiler, statement.context, {}
    for call in statement.variant.parts.calls:
        is_side = any(
            claim.startswith(f"{call.text} {sign} ") or claim.endswith(f" {sign} {call.text}")
            for sign in _RELATIONS
        )
        if call.text not in claim or (is_side and has_sides):
            continue
        context.guessed = context.estimated = False
        with suppress(*NO_VALUE):
            of, value = (
                compiler.compile(compiler.theories.resolved(term), statement.size)(environment)
                for term in (call.type, call.term)
            )
            if (text := of.show(value)) != f"{ABOUT}…" and not (context.guessed or context.estimated):
                found[call.text] = text
    return found


def sides(statement: Statement, environment: Environment) -> str:
    """Of a conclusion that compares two values."""
    term, compiler = statement.conclusion, statement.compiler

    def value(part: Term) -> Any:
        return compiler.compile(part, statement.size)(environment)

    if compared := comparison(term):
        relation, texts = compared[0], [value_text(as_real(value(side)), 8) for side in compared[1:]]
    elif term[0] == "equal":
        relation, texts = "=", [value(term[1]).show(value(side)) for side in term[2:]]
    else:
        return ""
    return "" if f"{ABOUT}…" in texts else f" {relation} ".join(_shortened(*texts))


def instances(statement: Statement, environment: Environment) -> dict[str, str]:
    """By name, the values at which the existentials that a conclusion begins with are met."""
    found, term = {}, statement.conclusion
    for name in _existential_names(statement.variant.text):
        if term[0] != "exists":
            break
        search = statement.compiler.quantifier(term[1], term[2], len(environment), exists=True)
        known = search.evaluate(environment)
        value = search.decisive if known == TRUE else search.likely if known == LIKELY else None
        if value is None:
            break
        found[name] = search.of(environment).show(value)
        term, environment = term[2], (*environment, value)
    return found


def _existential_names(text: str) -> list[str]:
    """From `∃ a b, …` or `∃ a > 0, …`."""
    written = re.match(r"∃ ((?:[^\s,(<>≤≥∈≠⊆⊂∉]+ ?)+)", text)
    return written[1].split() if written else []


def reading(statement: Statement, term: Term, environment: Environment, known: int) -> str:
    """The comparison that makes the term as true or false as `known` says, worded as a falsehood."""
    compiler, depth = statement.compiler, len(environment)

    def value(part: Term) -> Any:
        return compiler.compile(part, depth)(environment)

    match term:
        case ("not", inner):
            return reading(statement, inner, environment, TRUE - known)
        case ("and" | "or" | "implies" as connective, left, right):
            if (connective, known) == ("or", FALSE):
                both = [reading(statement, it, environment, known) or "False" for it in (left, right)]
                return " ∨ ".join(both)
            if connective != "implies" and compiler.proposition(left, depth)(environment) == known:
                return reading(statement, left, environment, known)
            return reading(statement, right, environment, known) if value(right) == known else ""
        case ("iff", left, right) if known == FALSE:
            return f"{value(left) == TRUE} ↔ {value(right) == TRUE}"
        case ("all" | "exists" as kind, of, body) if (kind == "all") == (known == FALSE):
            search = compiler.quantifier(of, body, depth, exists=kind == "exists")
            if search.evaluate(environment) != known:
                return ""
            inner = reading(statement, body, (*environment, search.decisive), known) or "False"
            at = value(of).show(search.decisive)
            if inner.count(" (at ") == 1 and " ∨ " not in inner:
                return inner.replace(" (at ", f" (at {at}, ")
            return f"{inner} (at {at})"
    compared = comparison(term) or (("∣", *term[2:]) if role(term) == "dvd" else None)
    if compared:
        relation, (first, second) = (
            compared[0],
            _side_texts(statement.context, *(as_real(value(it)) for it in compared[1:])),
        )
    elif term[0] == "equal":
        relation, (first, second) = "=", (value(term[1]).show(value(it)) for it in term[2:])
    else:
        value(term)  # for its notes
        return ""
    if f"{ABOUT}…" in (first, second):
        return ""
    return f" {relation if known == FALSE else _NEGATED[relation]} ".join(_shortened(first, second))


def _shortened(*sides: str) -> list[str]:
    """Long ones are cut so that the first place at which they differ stays in view."""
    if max(map(len, sides)) <= _MAX_SIDE:
        return list(sides)
    pairs = enumerate(zip(*sides, strict=False))
    common = next((at for at, (left, right) in pairs if left != right), min(map(len, sides)))
    start = max(common - _BEFORE_DIFFERENCE, 0)
    end = start + _MAX_SIDE
    return [f"{'…' * bool(start)}{side[start:end]}{'…' * (len(side) > end)}" for side in sides]


def _side_texts(numbers: Arithmetic, left: Any, right: Any) -> tuple[str, str]:
    """With enough digits to differ."""
    for digits in (8, 16, 40):
        texts = value_text(left, digits), value_text(right, digits)
        if texts[0].lstrip(ABOUT) != texts[1].lstrip(ABOUT) or numbers.order(left, right) not in (1, -1):
            return texts
    return f"{value_text(right)} + {value_text(numbers.sub(left, right), 3)}", value_text(right)
