import ObligationsWorker.Lower.Predicates

/-!
An inductive type with indices, such as `Vec α n` or `Term t`, at given values of those indices.

A constructor fits if its conclusion matches the indices. That fixes some of its fields, and the others are drawn.
-/

open Lean Meta

namespace ObligationsWorker.Lower

/-- The constructor's name, its fields between two conditions on the indices, and which of all those are written. -/
def describeIndexed (lowering : Lowering) (describe : Expr → LowerM Json) (family : InductiveVal) (constructor : Expr)
    (arguments : Array Expr) : LowerM Json := do
  let type ← instantiateForall (← inferType constructor) (arguments.extract 0 family.numParams)
  forallTelescope type fun fields conclusion => do
    let pending := ((conclusion.getAppArgs.zip arguments).extract family.numParams).toList
    let hasValue ← valueFields (← getConstInfoCtor constructor.constName!)
    unless (← pending.allM fun (_, actual) => return (← kindOf actual) == .value) do blocked family.name
    let matched (finish : Matching → LowerM Json) := matchPatterns lowering finish { pending, unbound := fields }
    let equations (pairs : Array (Expr × Expr)) : LowerM Json := joined "and" "true" <$>
      pairs.mapM fun (pattern, actual) => do lowering.equation (← inferType pattern) actual pattern
    let drawn ← IO.mkRef fields
    let fits ← matched fun state => do
      drawn.set state.unbound
      equations (state.equations.filter fun (pattern, _) => !state.unbound.any (pattern.containsFVar ·.fvarId!))
    let describeField (field : Expr × Bool) (rest : LowerM (List Json)) : LowerM (List Json) := do
      let (field, hasValue) := field
      let type ← inferType field
      if (← isProp type) && !hasValue then return node "proof" #[← lowering.term type] :: (← rest)
      unless (← kindOfType type) == .value do blocked family.name
      let described ← if (← drawn.get).contains field then describe type
        else pure (node "only" #[← describe type, ← matched fun _ => lowering.term field])
      return node "value" #[described] :: (← withSlots #[field] rest)
    -- An index such as `m + n` cannot be matched, so it is checked once all fields have their values.
    let described ← (fields.zip hasValue).foldr describeField do return [node "proof" #[← equations pending.toArray]]
    let written ← fields.mapM fun field => return (← field.fvarId!.getBinderInfo).isExplicit
    return .arr #[nameJson constructor.constName!, .arr (node "proof" #[fits] :: described).toArray,
      toJson (#[false] ++ written ++ #[false])]

def describeFamily (lowering : Lowering) (describe : Expr → LowerM Json) (family : InductiveVal) (levels : List Level)
    (arguments : Array Expr) : LowerM Json := do
  let constructors ← family.ctors.toArray.mapM fun name =>
    describeIndexed lowering describe family (.const name levels) arguments
  return node "family" #[family.isRec || family.all.length > 1, ← layoutOf family.name, .arr constructors]

end ObligationsWorker.Lower
