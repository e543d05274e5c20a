"""What no theory covers, so that Lean stops at its name and does not spend long on its definition.

A theory's own types and primitives come first, so one that covers something here need not remove it.
"""

from tracker.witness.derived.evaluate.theory import Theory

theory = Theory(
    sealed=["String", "Float", "Float32", "Cardinal", "Ordinal"],
    unreachable=[
        *("Cardinal", "Ordinal", "CategoryTheory"),
        *("TopologicalSpace", "IsOpen", "IsClosed", "IsCompact"),
    ],
)
