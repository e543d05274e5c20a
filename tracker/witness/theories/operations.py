"""The shapes of the operations of classes, which several theories define for their own types."""

from tracker.witness.derived.evaluate.theory import Theory

theory = Theory(
    shapes={
        "Type → _": "Zero.zero One.one",
        "Type _ → _": "Neg.neg Inv.inv abs",
        "Type _ _ → _": "Add.add Sub.sub Mul.mul Div.div Max.max Min.min",
        "Type Type _ _ → _": "Pow.pow SMul.smul",
        "Type _ _ → Prop": "LE.le LT.lt Dvd.dvd",
        "Type Nat → _": "NatCast.natCast",
        "Type Int → _": "IntCast.intCast",
        "Type _ → Real": "Norm.norm",
    }
)
