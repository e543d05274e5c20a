import ObligationsWorker.Inspect.Subject

/-! Variables that are not the ones that their author had in mind. -/

open Lean Meta

namespace ObligationsWorker.Inspect

def strayBecause (message : String) : Finding := { code := "stray-variable", message }

/-- A variable of a type that may be empty says that it is not, and so is of use. -/
def unusedVariable (part : Expr) : InspectM (Array Finding) := do
  let (name, type, body) ← match part with
    | .forallE name type body _ | .app (.app (.const ``Exists _) _) (.lam name type body _) => pure (name, type, body)
    | _ => return #[]
  if body.hasLooseBVars || !isNamed name then return #[]
  unless ← isProp part <&&> isData type <&&> isInhabited type do return #[]
  return #[strayBecause s!"binds `{name} : {← oneLine type}`, which nothing uses"]

/-- `∀ k ∈ s, p i`, where `p k` was meant. -/
def onlyBounded (part : Expr) : InspectM (Array Finding) := do
  let .forallE name _ (.forallE guardName guard body _) _ := part | return #[]
  let isBound := guard.isAppOfArity ``Membership.mem 5 && guard.appArg! == .bvar 0
    || [``LT.lt, ``LE.le, ``GT.gt, ``GE.ge].any (guard.isAppOfArity · 4) && guard.appFn!.appArg! == .bvar 0
  let isElimination := body.isFalse || body.isFVar
  unless isBound && isNamed name && guardName.hasMacroScopes && !body.hasLooseBVars && !isElimination do return #[]
  unless ← isProp body do return #[]
  return #[strayBecause s!"has {← quoted part}, which says nothing of `{name}`"]

/-- A variable whose premises are idle, because the conclusion binds its name again. -/
def shadowedVariables : InspectM (Array Finding) := do
  forallTelescope (← getStatement) fun bound conclusion => do
    let data ← bound.filterM fun it => do isData (← inferType it)
    let premises ← (← bound.mapM (inferType ·)).filterM (isProp ·)
    let names ← data.mapM (·.fvarId!.getUserName)
    -- The variables that the conclusion speaks of, and those that a premise ties to one of them.
    let mut live := (← Lower.variablesOf conclusion).filter data.contains
    for _ in premises do
      for premise in premises do
        let tied := data.filter (premise.containsFVar ·.fvarId!)
        if tied.any live.contains then live := live ++ tied.filter (!live.contains ·)
    data.zipIdx.filterMapM fun (it, index) => do
      let name := names[index]!
      let some premise := premises.find? (·.containsFVar it.fvarId!) | return none
      let rebinds (part : Expr) := (part.isForall || part.isLambda) && part.bindingName! == name
      let isShadowed := (names.extract (index + 1)).contains name || (conclusion.find? rebinds).isSome
      if live.contains it || !isNamed name || !isShadowed then return none
      let text := (← quoted premise).replace "✝" ""
      return some (strayBecause s!"binds `{name}` a second time, so the premise {text} does not apply to its conclusion")

/-- In a proved theorem, a default is only a convenience for its users. -/
def defaultArguments : InspectM (Array Finding) := do
  unless (← read).isOpen do return #[]
  forallTelescope (← getStatement) fun bound _ => bound.filterMapM fun it => do
    let type ← inferType it
    let some value := type.getOptParamDefault? | return none
    if ← isProp type then return none
    let name := shownName (← it.fvarId!.getUserName)
    return some (strayBecause s!"gives `{name}` the default {← quoted value}, which does not define it: it is about every `{name}`")

def strayVariables : InspectM (Array Finding) := do
  let inner ← writtenParts (← getStatement) fun part => return (← unusedVariable part) ++ (← onlyBounded part)
  return (← shadowedVariables) ++ (← defaultArguments) ++ inner

/-- Each variable's name, and whether it is implicit. Only the source shows whether Lean bound such a one by itself. -/
def variableNames : InspectM (Array (String × Bool)) := do
  forallTelescope (← getStatement) fun bound _ => bound.filterMapM fun it => do
    let declared ← it.fvarId!.getDecl
    unless isNamed declared.userName && (← isData declared.type) do return none
    return some (declared.userName.toString, declared.binderInfo.isImplicit)

end ObligationsWorker.Inspect
