import ObligationsWorker.Inspect.Trivial

/-! Definitions that have one value, whatever their arguments are. -/

open Lean Meta

namespace ObligationsWorker.Inspect

/-- Those that the statement mentions, but for a predicate of which it says just that it always holds. -/
def mentionedFunctions : InspectM (Array Name) := do
  let statement ← getStatement
  let conclusion := statement.getForallBody.consumeMData
  let claimed := (conclusion.not?.getD conclusion).getAppFn.constName?
  let arguments := (conclusion.not?.getD conclusion).getAppArgs
  let equated := conclusion.eq?.bind fun (_, left, right) => if right.hasLooseBVars then none else left.getAppFn.constName?
  (← ownDefinitions statement).filterM fun name => do
    let info ← getConstInfoDefn name
    let isTopic := claimed == name && arguments.all (·.isBVar) || equated == name
    return statement.getUsedConstants.contains name && !isTopic && !info.value.hasSorry && info.type.isForall

/-- Gives `use` the definition's variables, those of them that are data, and its application to all. -/
def withApplication (name : Name) (use : Array Expr → Array Expr → Expr → InspectM α) : InspectM α := do
  let info ← getConstInfo name
  forallTelescope info.type fun variables _ => do
    let data ← variables.filterM fun it => do isData (← inferType it)
    use variables data (mkAppN (.const name (info.levelParams.map .param)) variables)

def constantBecause (name : Name) (value : String) : Finding :=
  { code := "constant-definition", about := #[shownName name]
    message := s!"rests on `{shownName name}`, which is {value} for all arguments" }

/-- Predicates that only stand in for a definition that nobody has written yet. -/
def placeholders : InspectM (Array Finding) := do
  (← mentionedFunctions).filterMapM fun name => withApplication name fun _ _ application => do
    unless ← isProp application do return none
    let body ← unfolded application
    if body.isFalse then return some (constantBecause name "false")
    return if ← isPlainlyTrue body then some (constantBecause name "true") else none

/-- The values that a definition which has gone wrong tends to have. -/
def usualValues (type : Expr) : InspectM (Array Expr) := do
  if type.isProp then return #[mkConst ``True, mkConst ``False]
  if type.isConstOf ``Bool then return #[mkConst ``true, mkConst ``false]
  let attempt (make : MetaM Expr) : MetaM (Array Expr) := try pure #[← make] catch _ => pure #[]
  let numbers := (← attempt (mkNumeral type 0)) ++ (← attempt (mkNumeral type 1))
  if numbers.isEmpty then attempt (mkAppOptM ``EmptyCollection.emptyCollection #[type, none]) else return numbers

/-- For each usual value, that the definition always has it. One over classes would cost too much to try. -/
def constancyProbes : InspectM (Array Probe) := do
  (← mentionedFunctions).flatMapM fun name => withApplication name fun variables data application => do
    if data.isEmpty || (← variables.anyM fun it => return (← it.fvarId!.getBinderInfo).isInstImplicit) then return #[]
    -- A function that ignores its arguments in so many words is meant to.
    if let some body ← plainBody? name then
      unless ← data.anyM (pure <| (body.beta variables).containsFVar ·.fvarId!) <||> isProp application do return #[]
    (← usualValues (← inferType application)).mapM fun value => do
      let claim ← if value.isTrue then pure application else if value.isFalse then pure (mkNot application) else mkEq application value
      let label ← if value.isTrue then pure "true" else if value.isFalse then pure "false" else quoted value
      return { kind := "constant", about := shownName name, label, statement := ← mkForallFVars variables claim }

def constancy (probe : Probe) : InspectM (Option Finding) := do
  let some name := (← mentionedFunctions).find? (shownName · == probe.about) | return none
  let (statement, isRecursive) := (← unfolded probe.statement (all := true), (Lower.recursiveBody? (← getEnv) name).isSome)
  let start := if isRecursive then s!"intros; fun_induction {name} <;>" else "intros;"
  let tactics := ["omega", "simp_all", "simp_all <;> omega", "grind"]
  return if ← tactics.anyM (proves statement s!"{start} {·}" 3000) then some (constantBecause name probe.label) else none

end ObligationsWorker.Inspect
