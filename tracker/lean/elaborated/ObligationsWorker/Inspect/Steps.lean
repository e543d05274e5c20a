import ObligationsWorker.Holes
import ObligationsWorker.Inspect.Subject

/-! The goal at each hole of a proof, as a statement of its own. -/

open Lean Meta

namespace ObligationsWorker.Inspect

def maxSteps := 40

/--
Closes the goal over its context. A hypothesis is left out if the others prove it, or if it is the bookkeeping of
a recursion, and nothing mentions it.
-/
def closedGoal (goal : Expr) (context : Array Expr) (redundant : Array Expr) : MetaM Expr :=
  context.foldrM (init := goal) fun it inner =>
    if redundant.contains it && !inner.containsFVar it.fvarId! then pure inner
    else mkForallFVars #[it] inner (usedLetOnly := true)

/-- Lean moves parts of a declaration into auxiliary ones, such as the proofs inside a definition. -/
def auxiliaries (info : ConstantInfo) : InspectM (Array ConstantInfo) := do
  let mut found := #[info]
  let mut index := 0
  while index < found.size do
    for name in (found[index]!.value? (allowOpaque := true)).toArray.flatMap (·.getUsedConstants) do
      let written := (privateToUserName? name).getD name
      let isPart := written.isInternalDetail && ((privateToUserName? info.name).getD info.name).isPrefixOf written
      if isPart && !found.any (·.name == name) then found := found.push (← getConstInfo name)
    index := index + 1
  return found

partial def stepsIn (term : Expr) (context redundant : Array Expr := #[]) : InspectM (Array Probe) := do
  unless term.hasSorry do return #[]
  checkSystem "goals"
  if let some place := Holes.placeOf term then
    let goal := (← inferType (term.getBoundedAppFn (term.getAppNumArgs - 3))).headBeta
    unless ← isProp goal do return #[]
    return #[{ kind := "step", line := place.range.pos.line, label := ← oneLine goal
               statement := ← closedGoal goal context redundant }]
  let under (name : Name) (type body : Expr) (info : BinderInfo) (isRedundant : Bool) :=
    withLocalDecl name info type fun it =>
      stepsIn (body.instantiate1 it) (context.push it) (if isRedundant then redundant.push it else redundant)
  match term with
  | .lam name type body info => under name type.headBeta body info (Holes.isBookkeeping type)
  | .letE name type value body _ =>
    let ofValue ← stepsIn value context redundant
    if ← isProp type then
      let isProved := !value.hasSorry && !(← value.getUsedConstants.anyM isOwn)
      return ofValue ++ (← under name type body .default isProved)
    withLetDecl name type value fun it => return ofValue ++ (← stepsIn (body.instantiate1 it) (context.push it) redundant)
  | .app .. =>
    -- A variable that is given its value at once is not free to have any other.
    if term.isHeadBetaTarget then
      let .lam name type body _ := term.getAppFn.consumeMData | return ← stepsIn term.headBeta context redundant
      let arguments := term.getAppArgs
      return ← stepsIn (.letE name type arguments[0]! (mkAppN body (arguments.extract 1)) false) context redundant
    (#[term.getAppFn] ++ term.getAppArgs).flatMapM (stepsIn · context redundant)
  | .mdata _ inner | .proj _ _ inner => stepsIn inner context redundant
  | _ => return #[]

/-- In the order of their lines. One whose goal is the whole statement has the kind `whole`. -/
def stepProbes : InspectM (Array Probe) := do
  let info := (← read).info
  let mut found : Array Probe := #[]
  for part in ← auxiliaries info do
    for step in ← (part.value? (allowOpaque := true)).toArray.flatMapM (stepsIn ·) do
      if found.any fun other => other.line == step.line && other.statement == step.statement then continue
      found := found.push (if step.statement == info.type then { step with kind := "whole" } else step)
  return (found.insertionSort (·.line < ·.line)).extract 0 maxSteps

end ObligationsWorker.Inspect
