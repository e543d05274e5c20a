import ObligationsWorker.Lower.Terms

/-! From a theorem to its inputs, premises and conclusion, at small types for its type variables. -/

open Lean Meta

namespace ObligationsWorker.Lower

inductive Binder
  | input (it : Expr)
  | premise (it statement : Expr)
  | type (name : Name) (chosen : Expr)
  /-- One instance of a class that holds data, of which there may be others. -/
  | instance (type chosen : Expr)
  /-- Another argument that Lean can fill in. -/
  | inferred

def text (term : Expr) : MetaM Json := do
  let written ← try pure ((← ppExpr term).pretty 1000000) catch _ => pure "…"
  return .str (written.replace "\n" " ")

/-- A type to try for a type variable, unless the imports lack a part of it. -/
partial def candidateType (written : Json) : LowerM (Option Expr) := do
  if let .ok number := written.getNat? then return some (mkNatLit number)
  let parts := written.getArr?.toOption.getD #[written]
  let some arguments := (← (parts.extract 1).mapM candidateType).mapM id | return none
  if parts[0]! == "→" then return some (← mkArrow arguments[0]! arguments[1]!)
  let name := (parts[0]!.getStr?.toOption.getD "").toName
  unless (← isLibrary name) && !(← read).tables.misshapen.contains name do return none
  (try some <$> mkAppM name arguments catch _ => pure none : MetaM _)

/-- An instance that rests on `sorry` or on an axiom of the project may claim what is false of the type. -/
def isSound (found : Expr) : LowerM Bool :=
  found.getUsedConstants.allM fun name => isLibrary name <||> do
    return (← collectAxioms name).all [``propext, ``Classical.choice, ``Quot.sound].contains

def finish (binders : Array Binder) (conclusion : Expr) : LowerM Json := do
  let inputs := binders.filterMap fun | .input it => some it | _ => none
  let premises := binders.filterMap fun | .premise it _ => some it | _ => none
  let types := (← (inputs ++ premises).mapM (inferType ·)).push conclusion
  let nameOf (it : Expr) : MetaM Json := do
    let name ← it.fvarId!.getUserName
    return if name.hasMacroScopes then "" else .str name.toString
  withSlots inputs do
    let lowered ← binders.mapM fun
      | .input it => do return node "input" #[← nameOf it, ← text (← inferType it), ← describe (← inferType it)]
      | .premise it statement => do
        let mentioned := types.any (·.containsFVar it.fvarId!)
        return node "premise" #[← nameOf it, ← text statement, ← lowerPart statement, mentioned]
      | .type name chosen => return node "type" #[.str name.eraseMacroScopes.toString, ← text chosen]
      | .instance type chosen => return node "instance" #[← text type, ← text chosen]
      | .inferred => return node "inferred"
    return .arr #[.arr lowered, ← text conclusion, ← lowerPart conclusion]

/-- Opens the binders in turn, and goes back to the last type variable when an instance is missing. -/
partial def openBinders (candidates : List Expr) (tries : IO.Ref Nat) (binders : Array Binder) (statement : Expr) :
    LowerM Json := do
  let next binder := openBinders candidates tries (binders.push binder)
  let statement := statement.consumeMData.headBeta
  if let .letE _ _ value body _ := statement then
    return ← openBinders candidates tries binders (body.instantiate1 value)
  let .forallE name type body info := statement | finish binders statement
  let type := type.cleanupAnnotations
  let assume (binder : Expr → Binder) := withLocalDecl name info type fun it => next (binder it) (body.instantiate1 it)
  let isRealClass (type : Expr) : LowerM Bool :=
    return (type.getAppFn.constName?.map (← getVocabulary).realClasses.contains).getD false
  let kind ← kindOfType type
  if kind == .value then return ← assume .input
  if ← isRealClass type then return ← assume fun _ => .inferred
  if ← isTypeFormerType type then
    let isReal ← withLocalDeclD name type fun it => forallTelescope (body.instantiate1 it) fun later _ =>
      later.anyM fun other => do
        let type ← inferType other
        return type.getAppArgs == #[it] && (← isRealClass type)
    let reals := mkConst (← getVocabulary).reals
    if isReal then return ← assume fun _ => .type name reals
    let mut cause : Blocked := { name := `Type }
    for candidate in candidates do
      if (← tries.modifyGet fun count => (count, count + 1)) > 300 then break
      let chosen ← forallTelescopeReducing type fun indices _ => mkLambdaFVars indices candidate
      unless ← isDefEq (← inferType chosen) type do continue
      match ← orElse (.ok <$> next (.type name chosen) (body.instantiate1 chosen)) (pure ∘ Except.error) with
      | .ok lowered => return lowered
      | .error failure => cause := failure
    throwThe Blocked cause
  let proposition ← isProp type
  if kind == .erased && !proposition then return ← assume fun _ => .inferred
  if let some className ← isClass? type then
    if let some found ← findInstance type then
      if ← isSound found then
        return ← next (if proposition then .inferred else .instance type found) (body.instantiate1 found)
    -- `[Fact p.Prime]` is a premise. A law that the chosen type lacks calls for another type.
    let isAboutValues := !(← valuesAmong (type.getAppArgs ++ (← variablesOf type))).isEmpty
    if let some meaning := (← getVocabulary).premiseClasses.lookup className then
      if isAboutValues && (← isLibrary className) then
        let premise ← mkAppM meaning type.getAppArgs
        return ← assume (.premise · premise)
    unless proposition && isAboutValues do blocked className
  assume (.premise · type)

/-- The lowest universes at which every type variable can be a small type. -/
def atSmallUniverses (info : ConstantInfo) : Expr :=
  info.instantiateTypeLevelParams <| info.levelParams.map fun name =>
    if (info.type.find? (· == .sort (.param name))).isSome then 1 else 0

def lowerStatement (info : ConstantInfo) : LowerM (Array Json) := do
  let statement := atSmallUniverses info
  unless ← isProp statement do throwError "it is a definition, and states nothing"
  let mut variants := #[]
  let mut cause : Blocked := { name := `Type }
  for written in (← getVocabulary).candidates do
    let candidates ← written.filterMapM candidateType
    let tries ← IO.mkRef 0
    modify ({ · with size := 0 })
    match ← orElse (.ok <$> openBinders candidates tries #[] statement) (pure ∘ Except.error) with
    | .ok variant => unless variants.contains variant do variants := variants.push variant
    | .error failure => cause := failure
    if (← tries.get) == 0 then break
  if variants.isEmpty then throwThe Blocked cause
  return variants

end ObligationsWorker.Lower
