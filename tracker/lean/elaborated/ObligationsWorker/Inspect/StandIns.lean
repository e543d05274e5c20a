import ObligationsWorker.Inspect.Constant

/-! Specifications that a trivial function meets as well. -/

open Lean Meta

namespace ObligationsWorker.Inspect

/-- Each argument returned as it is, and a constant. -/
def trivialFunctions (name : Name) : InspectM (Array (Expr × String)) :=
  withApplication name fun variables data application => do
    let type ← inferType application
    if data.isEmpty || type.isSort then return #[]
    let returned ← data.filterM fun it => do isDefEq (← inferType it) type
    let constants ← usualValues type
    let constants ← if constants.isEmpty then (try pure #[← mkDefault type] catch _ => pure #[]) else pure constants
    (returned.extract 0 2 ++ constants).mapM fun result =>
      return (← mkLambdaFVars variables result, ← oneLine (← mkLambdaFVars data result))

/--
The statement with a trivial function in the place of a definition, and that this function is the definition.

Most lemmas about a finished definition are not meant to say all about it, so one counts only if it is
named as a specification or has the form of one. An equation that gives the definition's value is never weak.
-/
def standInProbes : InspectM (Array Probe) := do
  let (statement, info) := (← unfolded (← getStatement), (← read).info)
  let written := (← getStatement).getForallBody.consumeMData
  let sides := (written.eq?.map fun (_, left, right) => [left, right]).getD []
  let isNamedAsOne := ["spec", "correct"].any fun word => ((shownName info.name).toLower.splitOn word).length > 1
  let isPostcondition ← written.getAppFn.constName?.toList.anyM isOwn
  (← ownDefinitions statement).flatMapM fun name => do
    let isGiven := sides.any (·.isAppOf name) && sides.any (!·.getUsedConstants.contains name)
    let isSpecified := isNamedAsOne || isPostcondition && written.getAppArgs.any (·.isAppOf name)
    let isOpen ← isHole name
    if isGiven || !(isOpen || isSpecified) then return #[]
    let (about, levelParams) := (shownName name, (← getConstInfo name).levelParams)
    (← trivialFunctions name).flatMapM fun (function, label) => do
      let replaced ← Core.betaReduce <| statement.replace fun part =>
        if part.isConstOf name then function.instantiateLevelParams levelParams part.constLevels! else none
      if (← ownConstants replaced).contains name || !(← isTypeCorrect replaced) then return #[]
      let probe : Probe := { kind := "stand-in", about, label, statement := replaced }
      if isOpen then return #[probe]
      withApplication name fun variables _ application => do
        let same ← mkForallFVars variables (← mkEq application (function.beta variables))
        return #[probe, { probe with kind := "same", statement := same }]

end ObligationsWorker.Inspect
