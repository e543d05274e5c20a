"""A declaration's tokens without its proofs. What cannot be told to be a proof is kept."""

from msgspec.structs import replace

from tracker.lean.names import words
from tracker.lean.source.fingerprint.proofs import UNKNOWN, Expected, ProofDetector, Sort
from tracker.lean.source.fingerprint.terms import (
    Token,
    Tokens,
    block_end,
    components,
    do_dedents,
    entries,
    index_at,
    index_of,
    parse,
    step_end,
    steps,
)
from tracker.lean.source.resolve.passages import Passage

PROOF = Token("⋯")  # also what a `sorry` becomes, so that only filling it with data is a change
_COMMA, _SEMICOLON, _BLOCK_END = Token(","), Token(";"), Token("⌟")
_MAX_NESTING = 100  # of calls; anything deeper is kept as it is

_PROVING = words(
    "sorry admit stop simp simp_all simpa dsimp simp_arith simp_rw omega lia decide native_decide rfl"
    " trivial rw rwa erw nth_rw subst linarith nlinarith positivity norm_num ring ring_nf field_simp abel"
    " group aesop aesop_cat cat_disch grind tauto contradiction exfalso by_contra push_neg push_cast"
    " norm_cast gcongr congr exact_mod_cast calc ext funext fun_prop continuity measurability bv_decide"
    " bv_omega ac_rfl"
)
_PREPARING = words(
    "intro intros rintro cases rcases obtain induction match constructor unfold delta show change split"
    " by_cases case next | specialize revert clear rename_i"
)
_GIVING = frozenset(("exact", "refine", "refine'", "apply", "use", "exists"))
_DEFINING = frozenset(("have", "haveI", "let", "letI"))


class Eraser:
    def __init__(self, passage: Passage, detector: ProofDetector) -> None:
        self._passage = passage
        self._detector = detector
        self._depth = 0
        self._in_body = False  # in a type only `by` and `sorry` are erased, so that no change is missed
        self._lemmas: dict[str, Tokens] = {}  # local ones, which count only where data is made from them

    def term(self) -> Tokens:
        """Of a passage that is a type, or the right side of a notation."""
        passage = self._passage
        return self._sequence(parse(passage.lexed, passage.start, passage.end), UNKNOWN)

    def declaration(self, kind: str) -> Tokens:
        passage = self._passage
        colon, body = passage.signature
        header = self._sequence(parse(passage.lexed, passage.start, body), UNKNOWN)
        if kind in ("theorem", "axiom", "example"):
            return header
        run = parse(passage.lexed, body, passage.end)
        run = run[: index_of(run, ("deriving",))]
        if kind == "inductive":
            return header + self._sequence(run[index_of(run, ("|",)) :], UNKNOWN)
        if kind == "structure":
            return header + [
                token for field in entries(run[1:]) for token in self._entry(field, declares=True)
            ]
        self._in_body = True
        expected = self._detector.expected_between(colon, body, Sort.BODY)
        cut = index_of(run, ("where",), 1)
        helpers = [token for helper in entries(run[cut + 1 :]) for token in self._entry(helper)]
        return header + self._body(run[:cut], expected) + helpers

    def _body(self, run: Tokens, expected: Expected) -> Tokens:
        """From the `:=`, `where` or first `|`."""
        if expected.sort is Sort.PROOF:
            return [PROOF]
        if run and run[0].text == "where" and self._depth <= _MAX_NESTING:
            self._depth += 1
            kept = self._structure(entries(run[1:]), expected)
            self._depth -= 1
            return kept
        return self._value(run[1:] if run and run[0].text == ":=" else run, expected)

    def _entry(self, run: Tokens, expected: Expected | None = None, *, declares: bool = False) -> Tokens:
        """`name binders : type := value`. Unless it `declares` a field, nothing is left of a proof."""
        colon, body = self._detector.signature(run)
        cut = index_at(run, body)
        expected = expected or self._detector.expected_between(colon, body)
        value = self._body(run[cut:], expected)
        if value != [PROOF]:
            return [*self._sequence(run[:cut], UNKNOWN), Token(":="), *value, _SEMICOLON]
        return [*self._sequence(run[:cut], UNKNOWN), _SEMICOLON] if declares else []

    def _structure(self, fields: list[Tokens], expected: Expected) -> Tokens:
        known, _ = self._detector.fields(expected)
        kept: Tokens = []
        for field in (part for entry in fields for part in components(entry) if part):
            kept += self._entry(field, known.get(field[0].text) or self._detector.field(field[0].text))
        return [Token("{", items=kept)] if kept else [PROOF]

    def _tuple(self, group: Token, expected: Expected) -> Tokens:
        parts = components(group.items or [])
        known, complete = self._detector.fields(expected)
        wanted = list(known.values()) if complete and 0 < len(known) <= len(parts) else []
        if 0 < len(wanted) < len(parts) and wanted[-1].sort is not Sort.PROOF:
            wanted[-1] = UNKNOWN  # the last field takes all that is left
        kept: Tokens = []
        for index, part in enumerate(parts):
            value = self._value(part, wanted[min(index, len(wanted) - 1)] if wanted else UNKNOWN)
            if value != [PROOF] or kept[-2:] != [PROOF, _COMMA]:
                kept += *value, _COMMA
        return [PROOF] if kept == [PROOF, _COMMA] else [replace(group, items=kept[:-1])]

    def _value(self, run: Tokens, expected: Expected) -> Tokens:
        if expected.sort is Sort.PROOF:
            return [PROOF]
        if expected.sort is not Sort.DATA and self._is_proof(run):
            return [PROOF]
        kept = self._sequence(run, expected)
        if len(kept) > 2 and kept[0].text == "fun" and kept[index_of(kept, ("=>",)) + 1 :] == [PROOF]:
            return [PROOF]
        return kept

    def _is_proof(self, run: Tokens) -> bool:
        return self._in_body and self._detector.is_proof(run)

    def _sequence(self, run: Tokens, expected: Expected) -> Tokens:
        if self._depth > _MAX_NESTING:
            return run
        self._depth += 1
        kept: Tokens = []
        function, arguments = None, 0  # of the application that we are in
        dedents = do_dedents(run)
        index = 0
        while index < len(run):
            token, end = run[index], index + 1
            text = token.text
            kept += [_BLOCK_END] * dedents[index]
            if text in ("termination_by", "termination_by?", "decreasing_by"):
                end = block_end(run, index)
            elif text == "by":
                end = block_end(run, index)
                self._append(kept, self._tactics(run[index + 1 : end], UNKNOWN if function else expected))
            elif text in _DEFINING:
                end = step_end(run, index)
                kept += self._definition(run[index:end])
                end += end < len(run) and run[end].text == ";"
                function = None
            elif token.word or token.items is not None or text[-1].isdigit():
                if text == "[" and index and run[index - 1].word and run[index - 1].end == token.start:
                    kept.append(Token("⌞"))  # `xs[i]` is not `xs [i]`
                end = _fields_end(run, index)
                if function is None:
                    function, arguments = token, 0
                    alone = end == len(run) or run[end].first or run[end].text in ("else", "|")
                    kept += self._operand(run[index:end], expected if alone else UNKNOWN)
                else:
                    # A library's function may take implicit data from a proof, as `Classical.choose` does.
                    decisive = run[index - 1].text == "_" or (
                        not arguments and self._detector.is_library_function(function)
                    )
                    self._append(kept, self._argument(run[index:end], decisive=decisive))
                    arguments += 1
            elif text == "=>" and run[0].text == "fun" and index == index_of(run, ("=>",)):
                kept += token, *self._value(run[end:], expected)
                break
            else:
                kept.append(token)
                function = function if text == "'" else None
                expected = UNKNOWN if index and text in ("fun", "<|", "$", ":=", ",", "do") else expected
            index = end
        self._depth -= 1
        return kept

    def _append(self, kept: Tokens, value: Tokens) -> None:
        if value == [PROOF] and kept and kept[-1].text == "'":  # `xs[i]'h` is `xs[i]`
            kept.pop()
        else:
            kept += value

    def _argument(self, run: Tokens, *, decisive: bool) -> Tokens:
        if decisive or not self._is_proof(run):
            return self._operand(run, UNKNOWN, decisive=decisive)
        return [PROOF]

    def _operand(self, run: Tokens, expected: Expected, *, decisive: bool = False) -> Tokens:
        """A name or a bracket, with the fields that follow it."""
        token, fields = run[0], run[1:]
        if token.items is not None:
            return (
                self._group(token, UNKNOWN if fields else expected, whole=decisive or bool(fields)) + fields
            )
        if token.text == "sorry":
            return [PROOF, *fields]
        return [*self._lemmas.pop(token.text.partition(".")[0], ()), *run]

    def _group(self, group: Token, expected: Expected, *, whole: bool) -> Tokens:
        """A `whole` one is kept even if it is a named proof."""
        items = group.items or []
        if group.text == "⟨":
            return self._tuple(group, expected)
        label = index_of(items, (":=", ":", "|", "//"))
        if group.text == "{" and label < len(items) and items[label].text == ":=":
            sources = (
                items[: index_of(items[:label], ("with",)) + 1] if index_of(items, ("with",)) < label else []
            )
            return self._sequence(sources, UNKNOWN) + self._structure(
                entries(items[len(sources) :]), expected
            )
        parts = components(items)
        one_term = len(parts) == 1 and (label == len(items) or items[0].text in ("by", "fun"))
        if group.text == "(" and one_term and not whole:
            value = self._value(items, expected)
            return value if value == [PROOF] else [replace(group, items=value)]
        kept = [token for part in parts for token in (*self._sequence(part, UNKNOWN), _COMMA)][:-1]
        return [PROOF] if group.text == "(" and kept == [PROOF] else [replace(group, items=kept)]

    def _definition(self, run: Tokens) -> Tokens:
        """A `have` or a `let`."""
        colon, body = self._detector.signature(run[1:] or run)
        cut = index_at(run, body)
        expected = self._detector.expected_between(colon, body)
        value = self._body(run[cut:], expected)
        header = self._sequence(run[1:cut], UNKNOWN)
        name = run[1].text if len(run) > 1 and run[1].word else "this"
        if value != [PROOF] or expected.sort is Sort.DATA or (cut > 1 and run[1].text == "⟨"):
            return [run[0], *header, *run[cut : cut + 1], *value, _SEMICOLON]
        self._detector.note_hypothesis(name)
        self._lemmas[name] = header if colon < body else run[cut:]
        return []

    def _tactics(self, run: Tokens, expected: Expected) -> Tokens:
        """Only the steps that may make data, with those that prepare for them."""
        block = list(steps(run))
        if len(block) == 1 and block[0][0].text == "exact":
            return self._value(block[0][1:], expected)
        if (
            self._in_body
            and expected.sort is Sort.UNKNOWN
            and any(step[0].text in _PROVING for step in block)
        ):
            return [PROOF]
        kept: Tokens = []
        makes_data = False
        for step in block:
            tactic = step[0].text
            if tactic in _GIVING:
                value = self._value(step[1:], UNKNOWN)
                if value != [PROOF]:
                    kept += Token(tactic), *value, _SEMICOLON
                    passed_on = len(step) > 1 and step[1].word and self._detector.is_local(step[1])
                    makes_data |= expected.sort is not Sort.UNKNOWN or not passed_on or len(step) > 2
            elif tactic in _DEFINING:
                kept += self._definition(step)
            elif tactic.rstrip("!?") not in _PROVING:
                kept += Token(tactic), *self._sequence(step[1:], UNKNOWN), _SEMICOLON
                doubtful = expected.sort is not Sort.UNKNOWN or index_of(step, ("exact",)) < len(step)
                makes_data |= doubtful and tactic not in _PREPARING
        if makes_data:
            return [Token("by"), *kept]
        finished = not any(step[0].text in ("sorry", "admit", "stop") for step in block)
        return [Token("by"), *run] if expected.sort is Sort.DATA and finished else [PROOF]


def _fields_end(run: Tokens, start: int) -> int:
    end = start + 1
    while end < len(run) and run[end].text[0] == "." and run[end].start == run[end - 1].end:
        end += 1
    return end
