"""The derivations of the package bussproofs, as fractions."""

_PREMISES = {
    "AxiomC": 0,
    "UnaryInfC": 1,
    "BinaryInfC": 2,
    "TrinaryInfC": 3,
    "QuaternaryInfC": 4,
    "QuinaryInfC": 5,
}
_PREMISES |= {"AXC": 0, "UIC": 1, "BIC": 2, "TIC": 3}
WITH_TEXT = {*_PREMISES, "LeftLabel", "RightLabel"}
LAYOUT = {
    "bottomAlignProof",
    "centerAlignProof",
    "noLine",
    "doubleLine",
    "dashedLine",
    "singleLine",
    "solidLine",
}


class ProofTree:
    def __init__(self) -> None:
        self._derived: list[str] = []
        self._labels: dict[str, str] = {}

    def add(self, command: str, latex: str) -> None:
        """One of `WITH_TEXT`, and its argument as a formula."""
        if command not in _PREMISES:
            self._labels[command] = latex
            return
        if count := _PREMISES[command]:
            premises, self._derived[-count:] = r"\qquad ".join(self._derived[-count:]), []
            left, right = self._labels.pop("LeftLabel", ""), self._labels.pop("RightLabel", "")
            latex = rf"{left}\dfrac{{{premises}}}{{{latex}}}{right}"
        self._derived.append(latex)

    def finish(self) -> str:
        latex, self._derived = r"\qquad ".join(self._derived), []
        return latex
