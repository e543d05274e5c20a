"""Putting into words why a statement cannot be evaluated."""

from tracker.lean.elaborated.records import Lowered

# Lowering gives these names where the obstacle is a form of statement, and no constant.
_FORMS = {
    "Type": "it has a quantifier or a function over types, which cannot be evaluated",
    "Pi": "it has a function whose type depends on its argument, which cannot be evaluated",
    "sorryAx": "a `sorry` in it stands for data",
}


def without_value(blocker: str, lowered: Lowered) -> str:
    if blocker in lowered.misshapen:
        return f"`{blocker}` cannot be evaluated, since this version of its library gives it another shape"
    return _FORMS.get(blocker, f"`{blocker}` cannot be evaluated")


def without_variants(lowered: Lowered) -> str:
    if lowered.blocker == "Type":
        return "no small type fits its type variables"
    if lowered.blocker:
        return f"no small type was found with an instance of `{lowered.blocker}`"
    return lowered.reason
