import ObligationsWorker.Lower.Context

/-!
What the checks for hollow statements share. Each other file of this folder is one check.

A check gives *findings*, which need no value, or *probes*, which are statements for Python to search.
-/

open Lean Meta

namespace ObligationsWorker.Inspect

structure Subject where
  info : ConstantInfo
  /-- Whether a constant is no library's. -/
  isOwn : Name → Bool
  /-- It has a hole of its own, or is an axiom. -/
  isOpen : Bool

/-- The message reads on from the declaration's name. -/
structure Finding where
  code : String
  message : String
  about : Array String := #[]
  deriving ToJson, BEq

structure Probe where
  kind : String
  statement : Expr
  /-- The definition that it is about. -/
  about : String := ""
  label : String := ""
  line : Nat := 0

abbrev InspectM := ReaderT Subject MetaM

def isOwn (name : Name) : InspectM Bool := return (← read).isOwn name

def getStatement : InspectM Expr := return (← read).info.type

def shownName (name : Name) : String := ((privateToUserName? name).getD name).eraseMacroScopes.toString

def oneLine (term : Expr) : MetaM String := do
  let written ← try pure ((← ppExpr term).pretty 1000000) catch _ => pure "…"
  return written.replace "\n" " "

def quoted (term : Expr) : MetaM String := do
  let written ← oneLine term
  return s!"`{if written.length > 160 then (written.take 160).toString ++ "…" else written}`"

/-- Whether someone chose the name, and did not mark it as unused. -/
def isNamed (name : Name) : Bool := !name.hasMacroScopes && !name.toString.startsWith "_"

/-- Whether a variable of the type stands for a value, and for no proof, type or instance. -/
def isData (type : Expr) : MetaM Bool := do
  if (← isProp type) || (← isClass? type).isSome then return false
  forallTelescopeReducing type (whnfType := true) fun _ result => return result.isProp || !result.isSort

def isInhabited (type : Expr) : MetaM Bool :=
  try return (← synthInstance? (← mkAppM ``Nonempty #[type])).isSome catch _ => return false

/-- A step that fails or takes more than so many thousand heartbeats gives the fallback, and changes nothing. -/
def bounded (heartbeats : Nat) (fallback : α) (step : InspectM α) : InspectM α := fun subject =>
  withoutModifyingState <| withTheReader Core.Context ({ · with maxHeartbeats := heartbeats * 1000 }) <|
    withCurrHeartbeats <| tryCatchRuntimeEx (step subject) fun _ => pure fallback

/-- The parts that someone wrote: no proofs, instances or implicit arguments. Outer ones come first. -/
partial def writtenParts (term : Expr) (visit : Expr → InspectM (Array α)) : InspectM (Array α) := do
  checkSystem "inspecting"
  let inner : InspectM (Array α) := match term with
    | .forallE name type body info | .lam name type body info => do
      let ofType ← if info.isInstImplicit then pure #[] else writtenParts type visit
      withLocalDecl name info type fun bound => return ofType ++ (← writtenParts (body.instantiate1 bound) visit)
    | .letE name type value body _ => do
      let ofValue ← if ← isProp type then pure #[] else writtenParts value visit
      withLetDecl name type value fun bound => return ofValue ++ (← writtenParts (body.instantiate1 bound) visit)
    | .mdata _ part | .proj _ _ part => writtenParts part visit
    | .app .. => do
      if term.isSorry then return #[]
      let (arguments, parameters) := (term.getAppArgs, (← getFunInfo term.getAppFn).paramInfo)
      let written := arguments.zipIdx.filter fun (_, index) => parameters[index]?.all fun it => it.isExplicit && !it.isProp
      written.flatMapM (writtenParts ·.1 visit)
    | _ => pure #[]
  return (← visit term) ++ (← inner)

/-- The body of one of the project's definitions, unless it is recursive. -/
def plainBody? (name : Name) : InspectM (Option Expr) := do
  let env ← getEnv
  let some (.defnInfo info) := env.find? name | return none
  let isGenerated := env.isProjectionFn name || isMatcherCore env name || isAuxRecursor env name
  return if (← isOwn name) && (Lower.recursiveBody? env name).isNone && !isGenerated then some info.value else none

/-- Whether it is a definition whose whole body is `sorry`. -/
def isHole (name : Name) : InspectM Bool := do
  let some body ← plainBody? name | return false
  lambdaTelescope body fun _ inner => return inner.consumeMData.isSorry

/-- The project's constants that a term reaches through types and bodies, and not through proofs. -/
def ownConstants (term : Expr) : InspectM (Array Name) := do
  let mut found ← term.getUsedConstants.filterM isOwn
  let mut index := 0
  while index < found.size do
    let parts := match ← getConstInfo found[index]! with
      | .defnInfo info => info.type.getUsedConstants ++ info.value.getUsedConstants
      | .inductInfo info => info.ctors.toArray
      | other => other.type.getUsedConstants
    for name in parts do
      if (← isOwn name) && !found.contains name then found := found.push name
    index := index + 1
  return found

/-- The definitions among them that someone wrote. -/
def ownDefinitions (term : Expr) : InspectM (Array Name) := do
  (← ownConstants term).filterM fun name => do
    let (env, written) := (← getEnv, (privateToUserName? name).getD name)
    return (env.find? name).any (·.isDefinition) && !written.isInternalDetail && !env.isProjectionFn name
      && !isAuxRecursor env name && !isNoConfusion env name && !(← isInstance name)

/-- With the project's predicates written out, and with its other definitions too if `all` is set. -/
def unfolded (term : Expr) (all := false) : InspectM Expr := do
  let names ← (← ownDefinitions term).filterM fun name => do
    let some body ← plainBody? name | return false
    return !body.hasSorry && (all || (← getConstInfo name).type.getForallBody.isProp)
  deltaExpand term names.contains

end ObligationsWorker.Inspect
