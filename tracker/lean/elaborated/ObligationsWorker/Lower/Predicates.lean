import ObligationsWorker.Lower.Context

/-!
An inductive predicate as the disjunction of its constructors.

Each constructor matches its conclusion against the arguments, as a function would match its patterns.
The variables that this leaves open are quantified, and the premises become conjuncts.
-/

open Lean Meta

namespace ObligationsWorker.Lower

def joined (tag : String) (unit : String) (parts : Array Json) : Json :=
  parts.pop.foldr (fun part rest => node tag #[part, rest]) (parts.back?.getD (node unit))

/-- The parts of `Terms.lean` that are needed here, and that in turn need this file. -/
structure Lowering where
  term : Expr → LowerM Json
  equation : (type left right : Expr) → LowerM Json
  /-- From a local variable or proof, and what is said of it. -/
  existential : Expr → LowerM Json → LowerM Json
  deriving Inhabited

/-- How far the conclusion of one constructor has been matched. -/
structure Matching where
  /-- Patterns, each with the term that it must equal. -/
  pending : List (Expr × Expr)
  /-- The constructor's fields that no pattern has given a value yet. -/
  unbound : Array Expr
  /-- The patterns that cannot be taken apart. -/
  equations : Array (Expr × Expr) := #[]

partial def withLocals (types : List Expr) (inner : List Expr → LowerM Json) : LowerM Json :=
  match types with
  | [] => inner []
  | type :: rest => withLocalDeclD `x type fun first => withLocals rest fun others => inner (first :: others)

partial def matchPatterns (lowering : Lowering) (finish : Matching → LowerM Json) (state : Matching) : LowerM Json := do
  let (pattern, actual) :: pending := state.pending | finish state
  let (pattern, state) := (pattern.consumeMData, { state with pending })
  let next := matchPatterns lowering finish
  if state.unbound.contains pattern then
    let value ← lowering.term actual
    return node "let" #[value, ← withSlots #[pattern] (next { state with unbound := state.unbound.erase pattern })]
  let isOpen := state.unbound.any (pattern.containsFVar ·.fvarId!)
  let some (constructor, arguments) ← if isOpen then constructorApp'? pattern else pure none
    | next { state with equations := state.equations.push (pattern, actual) }
  let parts := ((arguments.extract constructor.numParams).zip (← valueFields constructor)).filter (·.2) |>.map (·.1)
  unless (← valuesAmong parts).size == parts.size do blocked constructor.induct
  let branches ← (← getConstInfoInduct constructor.induct).ctors.toArray.mapM fun name => do
    let count := (← valueFields (← getConstInfoCtor name)).count true
    let body ← if name != constructor.name then pure (node "false") else
      withLocals (← parts.toList.mapM (inferType ·)) fun fields =>
        withSlots fields.toArray (next { state with pending := parts.toList.zip fields ++ pending })
    return Json.arr #[.arr #[], toJson count, body]
  return node "cases" #[← layoutOf constructor.induct, ← lowering.term actual, .arr branches]

/-- For each field of the constructor, the type or instance that the indices make of it, if they do. -/
def staticFields (predicate : Name) (constructorType : Expr) (arguments : Array Expr) : LowerM (List (Option Expr)) := do
  let (fields, _, conclusion) ← forallMetaTelescope constructorType
  for pattern in conclusion.getAppArgs, actual in arguments do
    if (← kindOf actual) == .static then
      unless ← isDefEq pattern actual do blocked predicate
  fields.toList.mapM fun field => do
    let value ← instantiateMVars field
    if value.hasExprMVar then return none
    -- Equal types need not be built from equal values.
    if (← kindOf value) == .value then blocked predicate
    return some value

partial def withFields (type : Expr) (known : List (Option Expr)) (fields : Array Expr)
    (inner : Array Expr → Expr → LowerM Json) : LowerM Json :=
  match type, known with
  | .forallE _ _ body _, some value :: rest => withFields (body.instantiate1 value) rest fields inner
  | .forallE name domain body _, none :: rest =>
    withLocalDeclD name domain fun field => withFields (body.instantiate1 field) rest (fields.push field) inner
  | _, _ => inner fields type

/-- That the predicate holds of the arguments by this constructor. -/
def lowerConstructor (lowering : Lowering) (predicate : InductiveVal) (constructor : Expr) (arguments : Array Expr) :
    LowerM Json := do
  let type ← instantiateForall (← inferType constructor) (arguments.extract 0 predicate.numParams)
  withFields type (← staticFields predicate.name type arguments) #[] fun fields conclusion => do
    unless conclusion.isAppOfArity predicate.name arguments.size do blocked predicate.name
    let indices := (conclusion.getAppArgs.zip arguments).extract predicate.numParams
    let pending ← indices.toList.filterM fun (_, actual) => return (← kindOf actual) == .value
    let finish (state : Matching) : LowerM Json := do
      -- A library's closure rule, such as `WF m → WF (m.insert a)`, would send the search through all maps.
      if predicate.isRec && (← isLibrary predicate.name) then
        if state.equations.any fun (pattern, _) => state.unbound.any (pattern.containsFVar ·.fvarId!) then
          blocked predicate.name
      let equations : LowerM (Array Json) :=
        state.equations.mapM fun (pattern, actual) => do lowering.equation (← inferType pattern) actual pattern
      let (proofs, others) := (← state.unbound.filterM (isProof ·), ← state.unbound.filterM (not <$> isProof ·))
      let premises := proofs.foldr lowering.existential (pure (node "true"))
      others.foldr lowering.existential do return joined "and" "true" ((← equations).push (← premises))
    matchPatterns lowering finish { pending, unbound := fields }

/-- A constructor without a value leaves the others theirs, unless it is the only one. -/
def lowerPredicate (lowering : Lowering) (predicate : InductiveVal) (levels : List Level) (arguments : Array Expr) :
    LowerM Json := do
  let ways ← predicate.ctors.toArray.mapM fun name => do
    let way := lowerConstructor lowering predicate (.const name levels) arguments
    if predicate.numCtors == 1 then way else
    orElse way fun cause => do
      let isOwn := !(← isLibrary predicate.name) && (← getEnv).contains cause.name
      return node "blocked" #[nameJson (if isOwn then cause.name else predicate.name)]
  return joined "or" "false" ways

end ObligationsWorker.Lower
