"""What came of deriving a witness from one statement."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["refuted", "supported", "inconclusive", "unsupported"]
# A step towards the false part of a conclusion: a side of `∧`, a premise, or a `∀` or `¬ ∃` with its value.
Step = tuple[Literal["left", "right", "premise", "all", "none"], str]

SAMPLED_INPUTS = "inputs sampled"  # the bound of a search that tried only some of what it could draw


class Counterexample(Struct, kw_only=True):
    inputs: dict[str, str]  # in Lean's syntax, types too; `≈` marks what is only described
    claim: str  # the conclusion
    reads: str = ""  # the comparison that fails, with the values of its sides
    junk: list[str] = []  # the values that Lean gave only by convention on the way
    # The rest is for Lean's proofs.
    has_huge_power: bool = False  # which Lean's tactics would multiply out until memory ends
    steps: list[Step] = []
    calls: list[tuple[str, str]] = []  # irrational functions, each with a rational argument
    arguments: list[str] = []  # for each binder a Lean term, or nothing for a premise

    @property
    def text(self) -> str:
        return inputs_text(self.inputs)


class NeededPremise(Struct, kw_only=True):
    name: str
    needed: bool = False  # false means only "not shown to be needed"
    counterexample: dict[str, str] | None = None  # to the statement without it


class Derived(Struct, kw_only=True):
    name: str
    module: str
    outcome: Outcome
    reason: str  # one line
    node: str = ""  # full id
    cases: int = 0  # that met the premises and the conclusion
    example: dict[str, str] | None = None  # an input that met the premises
    bounds: list[str] = []  # what limited the search; of a refutation, only the chosen instances
    tightness: float | None = None
    tightest: dict[str, str] | None = None
    counterexample: Counterexample | None = None  # also of an inconclusive result that only a meaning refutes
    premises: list[NeededPremise] = []
    blocker: str = ""  # the constant that made it unsupported
    meanings: list[str] = []  # those of the project that it used
    cut_short: bool = False  # by the clock or a fault, so that another run may find more
    brief: bool = False  # a short search of a proved theorem, which only tests a meaning
    confirmed: bool = False
    proof: str = ""  # the file with the proof of the negation
    unconfirmed: str = ""  # why Lean did not confirm it, if it was asked to
    unconfirmed_stamp: str = ""  # of all that Lean had then, so that it is not asked the same again

    @property
    def key(self) -> str:
        return f"{self.module}:{self.name}"

    @property
    def notes(self) -> list[str]:
        notes = [f"in Lean, {it}" for it in self.counterexample.junk] if self.counterexample else []
        if self.meanings and not self.confirmed:
            notes.append(f"it rests on the meaning given to {', '.join(f'`{it}`' for it in self.meanings)}")
        if self.confirmed:
            return [*notes, f"Lean confirms it: {self.proof}"]
        return notes + [f"Lean did not confirm it: {self.unconfirmed}"] * bool(self.unconfirmed)


def inputs_text(inputs: dict[str, str]) -> str:
    return ", ".join(
        f"{name} {it}" if it.startswith(("≈", "as in")) else f"{name} = {it}" for name, it in inputs.items()
    )
