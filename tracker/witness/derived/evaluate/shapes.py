"""What a library's constant must look like to be the type or the primitive that Python has in mind.

A name alone is not enough, since the libraries change. Nor is a module, since declarations move.
A primitive with another shape has no value, and a type with another shape is taken as any other type is.

In a shape, `_` is a type variable and `Function` is any function type. Synonyms are unfolded.
Instances and proofs are left out.
"""

# The fields of each constructor. A shape can name only the types above it, and looks through all others.
_TYPES = {
    "Nat": "Nat",
    "Int": "Nat | Nat",
    "Bool": "() | ()",
    "List": "List",
    "Array": "List",
    "Fin": "Nat",
    "PNat": "Nat",
    "ZMod": "Fin",
    "Rat": "Int Nat",
    "Real": "Quot",
    "NNReal": "Real",
    "Real.Angle": "Quot",
    "Complex": "Real Real",
    "ENNReal": "() | NNReal",
    "ENat": "() | Nat",
    "WithTop": "() | _",
    "Multiset": "Quot",
    "Finset": "Multiset",
    "Set": "Function",
    "Equiv": "Function Function",
    "Polynomial": "Finset Function",
}

# `Type` for each type that it takes, then its values, then its result.
_PRIMITIVES = {
    "Nat → Nat": "Nat.log2 Nat.sqrt Nat.factorial Nat.fib Nat.minFac Nat.totient",
    "Nat Nat → Nat": "Nat.add Nat.sub Nat.mul Nat.div Nat.mod Nat.pow Nat.gcd Nat.land Nat.lor Nat.xor"
    " Nat.shiftLeft Nat.shiftRight Nat.log Nat.choose padicValNat",
    "Nat → Prop": "Nat.Prime",
    "Nat Nat → Prop": "Nat.le Nat.lt",
    "Nat Nat → Bool": "Nat.beq Nat.ble",
    "Nat → List": "List.range List.finRange Nat.primeFactorsList",
    "Nat Nat → List": "Nat.digits",
    "Nat → Finset": "Finset.range Nat.divisors Nat.properDivisors Nat.primeFactors",
    "Function → Nat": "Nat.find",
    "Function Nat → Nat": "Nat.nth",
    "Nat → Int": "Int.ofNat",
    "Int → Nat": "Int.natAbs Int.toNat",
    "Int → Int": "Int.neg",
    "Int Int → Int": "Int.add Int.sub Int.mul Int.ediv Int.emod Int.tdiv Int.tmod Int.fdiv Int.fmod",
    "Int Nat → Int": "Int.pow",
    "Int Int → Prop": "Int.le Int.lt",
    "Int → Rat": "Rat.ofInt",
    "Rat → Int": "Rat.floor Rat.ceil",
    "Rat → Rat": "Rat.neg Rat.inv",
    "Rat Rat → Rat": "Rat.add Rat.sub Rat.mul Rat.div",
    "Rat Nat → Rat": "Rat.pow",
    "Nat Bool Nat → Rat": "Rat.ofScientific",
    "→ Real": "Real.pi",
    "Real → Real": "Real.exp Real.log Real.sqrt Real.sin Real.cos Real.tan Real.arcsin Real.arccos"
    " Real.arctan Real.sinh Real.cosh Real.tanh Real.Gamma",
    "Real Real → Real": "Real.rpow",
    "Real → Prop": "Irrational",
    "→ RelIso": "NNReal.sqrt",
    "Real → Real.Angle": "Real.Angle.coe",
    "Real.Angle → Real": "Real.Angle.sin Real.Angle.cos Real.Angle.toReal",
    "Complex → Complex": "Complex.exp",
    # Operations of classes
    "Type → _": "Zero.zero One.one",
    "Type _ → _": "Neg.neg Inv.inv abs",
    "Type _ _ → _": "Add.add Sub.sub Mul.mul Div.div Max.max Min.min",
    "Type Type _ _ → _": "Pow.pow SMul.smul",
    "Type Type Type _ _ → _": "HPow.hPow",
    "Type _ → Prop": "Even Odd IsSquare IsUnit Prime Irreducible IsPrimePow Squarefree",
    "Type _ _ → Prop": "LE.le LT.lt Dvd.dvd IsCoprime",
    "Type Option Option → Prop": "WithBot.LE WithBot.LT",
    "Type Nat → _": "NatCast.natCast OfNat.ofNat",
    "Type Int → _": "IntCast.intCast",
    "Type Rat → _": "RatCast.ratCast",
    "Type Subtype → _": "NNRatCast.nnratCast",
    "Type Nat Bool Nat → _": "OfScientific.ofScientific",
    "Type _ → Nat": "Nat.floor Nat.ceil",
    "Type _ → Int": "Int.floor Int.ceil",
    "Type _ → Real": "Norm.norm",
    "Type _ _ → Real": "Dist.dist",
    "Type Set → _": "SupSet.sSup InfSet.sInf",
    # Lists and finite sets
    "Type List → Nat": "List.length",
    "Type List → List": "List.reverse List.dedup",
    "Type List List → List": "List.append",
    "Type List Fin → _": "List.get",
    "Type Nat List → List": "List.take List.drop",
    "Type Nat _ → List": "List.replicate",
    "Type Function List → List": "List.filter",
    "Type Type Function List → List": "List.map",
    "Type Type Function _ List → _": "List.foldr List.foldl",
    "Type _ List → Prop": "List.Mem",
    "Type Function List → Prop": "List.Pairwise List.IsChain",
    "Type List List → Prop": "List.Perm List.Sublist List.IsPrefix List.IsSuffix List.IsInfix",
    "Type Multiset _ → Prop": "Multiset.Mem",
    "Type _ _ → Finset": "Finset.Icc Finset.Ico Finset.Ioc Finset.Ioo",
    "Type → Finset": "Finset.univ",
    "Type → Nat": "Fintype.card Nat.card",
    "Type → ENat": "ENat.card",
    "Type → Prop": "Finite",
    # Polynomials
    "Type → Polynomial": "Polynomial.X",
    "Type Nat → LinearMap": "Polynomial.monomial",
    "Type Polynomial Nat → _": "Polynomial.coeff",
    "Type Polynomial → Finset": "Polynomial.support",
    "Type Polynomial → Nat": "Polynomial.natDegree",
    "Type _ Polynomial → _": "Polynomial.eval",
    # Limits. Up to Lean 4.23, Mathlib's sums take no summation filter.
    "Type → Filter": "Filter.atTop Filter.atBot",
    "Type _ → Filter": "nhds",
    "Type _ Set → Filter": "nhdsWithin",
    "Type Function Filter → Prop": "Filter.Eventually",
    "Type Type Function Filter Filter → Prop": "Filter.Tendsto",
    "Type Type Type Filter Function Function → Prop": "Asymptotics.IsBigO Asymptotics.IsLittleO",
    "Type → SummationFilter": "SummationFilter.unconditional",
    "Type Type Function → _": "tsum",
    "Type Type Function SummationFilter → _": "tsum",
    "Type Type Function → Prop": "Continuous Summable",
    "Type Type Function SummationFilter → Prop": "Summable",
    "Type Type Function _ → Prop": "ContinuousAt HasSum",
    "Type Type Function _ SummationFilter → Prop": "HasSum",
    "Type Type Function Set → Prop": "ContinuousOn",
    "Type Type Function Set _ → Prop": "ContinuousWithinAt",
}


def type_shapes() -> list[tuple[str, list[str]]]:
    return [(name, [shape]) for name, shape in _TYPES.items()]


def primitive_shapes() -> list[tuple[str, list[str]]]:
    shapes: dict[str, list[str]] = {}
    for shape, names in _PRIMITIVES.items():
        for name in names.split():
            shapes.setdefault(name, []).append(shape)
    return list(shapes.items())
