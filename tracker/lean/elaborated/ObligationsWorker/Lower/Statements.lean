import ObligationsWorker.Lower.Choices
import ObligationsWorker.Lower.Parts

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
    return .arr #[.arr lowered, ← text conclusion, ← lowerPart conclusion, ← lowerParts text conclusion]

/-- Tests the types of the binders after `it`. Of a family, the type of its members is tested. -/
def anyLaterBinder (name : Name) (type body : Expr) (test : (it result : Expr) → LowerM Bool) : LowerM Bool :=
  withLocalDeclD name type fun it => forallTelescope (body.instantiate1 it) fun later _ =>
    later.anyM fun other => do forallTelescope (← inferType other).cleanupAnnotations fun _ result => test it result

def isRealClass (type : Expr) : LowerM Bool :=
  return (type.getAppFn.constName?.map (← getVocabulary).realClasses.contains).getD false

/-- Whether it is a law of the instance `it` and of no input. Lean must find it, so `it` cannot be drawn. -/
def isLawOf (it type : Expr) : LowerM Bool := do
  unless type.getAppArgs.any (·.getAppFn == it) && (← isClass? type).isSome && (← isProp type) do return false
  (← valuesAmong type.getAppArgs).allM fun argument => return (← isClass? (← inferType argument)).isSome

/-- Whether a later variable needs an element of the type: it is one, or is a function into it from a fixed type. -/
def needsElement (name : Name) (type body : Expr) : LowerM Bool :=
  withLocalDeclD name type fun it => forallTelescope (body.instantiate1 it) fun later _ => later.anyM fun other => do
    forallTelescope (← inferType other).cleanupAnnotations fun arguments result =>
      pure (result == it) <&&> arguments.allM fun argument => return !(← inferType argument).isFVar

/--
Opens the binders in turn, and goes back to the last type variable when an instance is missing.
An `emptyType` is tried before the other candidates.
-/
partial def openBinders (tries : IO.Ref Nat) (emptyType : Option Json) (binders : Array Binder) (statement : Expr) :
    LowerM Json := do
  let next binder := openBinders tries emptyType (binders.push binder)
  let statement := statement.consumeMData.headBeta
  if let .letE _ _ value body _ := statement then
    return ← openBinders tries emptyType binders (body.instantiate1 value)
  let .forallE name type body info := statement | finish binders statement
  let type ← Core.betaReduce type.cleanupAnnotations
  let assume (binder : Expr → Binder) := withLocalDecl name info type fun it => next (binder it) (body.instantiate1 it)
  let anyLater := anyLaterBinder name type body
  let (kind, className?) := (← kindOfType type, ← isClass? type)
  if kind == .value && !(← pure className?.isSome <&&> anyLater isLawOf) then return ← assume .input
  if ← isRealClass type then return ← assume fun _ => .inferred
  if ← isTypeFormerType type then
    let reals := mkConst (← getVocabulary).reals
    if ← anyLater fun it other => pure (other.getAppArgs == #[it]) <&&> isRealClass other then
      return ← assume fun _ => .type name reals
    let mut cause : Blocked := { name := `Type }
    -- What stops a candidate that has all the classes says more than what the others lack.
    let mut isDeep := false
    let empty ← emptyType.filterM fun _ => return !(← needsElement name type body)
    for written in empty.toList ++ (← candidatesFor type body) do
      if (← tries.modifyGet fun count => (count, count + 1)) > 300 then break
      let some chosen ← asChoice type written | continue
      let rest := body.instantiate1 chosen
      if let some className ← missingClass? rest then
        unless isDeep do cause := { name := className }
        continue
      match ← orElse (.ok <$> next (.type name chosen) rest) (pure ∘ Except.error) with
      | .ok lowered => return lowered
      | .error failure =>
        unless isDeep do cause := failure
        isDeep := true
    throwThe Blocked cause
  let proposition ← isProp type
  if kind == .erased && !proposition then return ← assume fun _ => .inferred
  if let some className := className? then
    if let some found ← chooseInstance type then
      return ← next (if proposition then .inferred else .instance type found) (body.instantiate1 found)
    -- `[Fact p.Prime]` is a premise. A law that the chosen type lacks calls for another type.
    unless ← isAboutValues type do blocked className
    if let some meaning := (← getVocabulary).premiseClasses.lookup className then
      if ← isLibrary className then
        let premise ← forallTelescope type fun indices result => do
          mkForallFVars indices (← mkAppM meaning result.getAppArgs)
        return ← assume (.premise · premise)
    unless proposition do blocked className
  assume (.premise · type)

/-- The lowest universes at which every type variable can be a small type. -/
def smallUniverses (info : ConstantInfo) : List Nat :=
  info.levelParams.map fun name => if (info.type.find? (· == .sort (.param name))).isSome then 1 else 0

def lowerStatement (info : ConstantInfo) (emptyType : Option Json) : LowerM (Array Json) := do
  let statement := info.instantiateTypeLevelParams ((smallUniverses info).map .ofNat)
  unless ← isProp statement do refuse "it is a definition, and states nothing"
  let mut variants := #[]
  let mut cause : Blocked := { name := `Type }
  for order in [0:(← getVocabulary).candidates.length] do
    let tries ← IO.mkRef 0
    modify ({ · with size := 0 })
    match ← orElse (.ok <$> withReader ({ · with order }) (openBinders tries emptyType #[] statement)) (pure ∘ Except.error) with
    | .ok variant => unless variants.contains variant do variants := variants.push variant
    | .error failure => cause := failure
    if (← tries.get) == 0 || emptyType.isSome then break
  if variants.isEmpty then throwThe Blocked cause
  return variants.map fun variant => .arr ((variant.getArr?.toOption.getD #[]).push (toJson (smallUniverses info)))

end ObligationsWorker.Lower
