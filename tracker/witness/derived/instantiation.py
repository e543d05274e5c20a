"""The arguments with which a Lean proof takes a statement at its counterexample."""

from itertools import count

from tracker.files import digest
from tracker.graphs import reachable
from tracker.lean.elaborated.records import ChosenType, Input, Premise
from tracker.witness.derived.evaluate.showing import ABOUT, argument
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.input_terms import RECURSIVE, InputText
from tracker.witness.derived.statement import Statement


class Instantiation:
    """Most inputs are given by their texts. Those that premises define are given in one of two ways.

    Where one premise gives the whole value, Lean finds it from a proof of that premise by `rfl`.
    Any other text may be recursive or mention other inputs, so it becomes a definition beside those.
    """

    def __init__(self, statement: Statement, texts: list[InputText]) -> None:
        self._statement, self._texts = statement, [it.text for it in texts]
        self._inputs, self._construction = statement.variant.inputs, statement.construction
        rules = self._construction.rules
        self._found = {slot for slot, it in enumerate(texts) if it.is_given_whole or ABOUT in it.text}
        self._named = [
            slot
            for slot, own in rules.items()
            if slot not in self._found and any(it.is_general for it in own)
        ]
        # Statements of one file share a definition only if all that it can mention is the same.
        self._namespace = (
            f"input_{digest(*self._texts, *(it.name + it.type_text for it in self._inputs))[:8]}"
        )

    def definitions(self) -> dict[str, str]:
        """By name. Each comes after those that it mentions."""
        needed = reachable(self._named, self._mentioned)
        ordered = sorted(needed, key=lambda slot: len(reachable([slot], self._mentioned)))
        return {self._name(slot): self._definition(slot) for slot in ordered}

    def arguments(self) -> list[str]:
        """One for each binder. That of a premise is empty unless it defines an input."""
        proofs, slots, positions, arguments = self._proofs(), count(), count(), []
        for binder in self._statement.variant.binders:
            if isinstance(binder, Premise):
                arguments.append(proofs.get(next(positions), ""))
            elif isinstance(binder, Input):
                slot = next(slots)
                text = self._name(slot) if slot in self._named else self._texts[slot]
                arguments.append("_" if slot in self._found else argument(text))
            else:
                arguments.append(argument(binder.text) if isinstance(binder, ChosenType) else "_")
        return arguments

    def _proofs(self) -> dict[int, str]:
        """By the position of the premise."""
        construction, proofs = self._construction, {}
        for slot in self._found:
            total = (rule.condition for rule in construction.rules.get(slot, ()) if rule.is_total)
            if definer := construction.definers.get(slot) or next(total, None):
                proof = "rfl" if definer.core[0] == "equal" else "Iff.rfl"
                binders = "_ " * len(definer.prefix)
                proofs[definer.premise] = f"(fun {binders}=> {proof})" if binders else proof
        for slot in self._named:
            # `simp` would unfold a recursive function for ever, so it is unfolded once.
            others = "".join(f", {self._name(it)}" for it in self._mentioned(slot) if it not in self._named)
            for rule in construction.rules[slot]:
                if rule.is_general:
                    proofs[rule.condition.premise] = (
                        f"(by intros; rw [{self._name(slot)}] <;> simp [*{others}])"
                    )
        return proofs

    def _mentioned(self, slot: int) -> set[int]:
        """The other inputs that its text can mention."""
        construction = self._construction
        terms = [term for rule in construction.rules.get(slot, ()) if rule.is_general for term in rule.terms]
        return {other for term in terms for other in variables(term, self._statement.size)} - {slot}

    def _name(self, slot: int) -> str:
        return f"{self._namespace}.{self._inputs[slot].name}"

    def _definition(self, slot: int) -> str:
        name, of, text = self._inputs[slot].name, self._inputs[slot].type_text, self._texts[slot]
        if text.startswith(RECURSIVE):
            rest = text.removeprefix(f"{RECURSIVE}{name} ").removesuffix(f"; {name}")
        else:
            rest = f": {of} := {text}"
        return f"\nnoncomputable def {self._name(slot)} {rest}\n"
