import ObligationsWorker.Inspect.Tactics

/-! Premises that contradict each other. Python asks about a statement whose premises no case has met. -/

open Lean Meta

namespace ObligationsWorker.Inspect

/-- The same proposition, with each variable of one of the project's structures replaced by its fields. -/
partial def withFields (proposition : Expr) (depth := 3) : InspectM Expr := do
  let .forallE name type body info := proposition | return proposition
  if let .const structName levels := type.getAppFn then
    if depth > 0 && (← isOwn structName) && isStructure (← getEnv) structName then
      let constructor := mkAppN (.const (getStructureCtor (← getEnv) structName).name levels) type.getAppArgs
      let count := (getStructureCtor (← getEnv) structName).numFields
      return ← forallBoundedTelescope (← inferType constructor) count fun fields _ => do
        withFields (← mkForallFVars fields (body.instantiate1 (mkAppN constructor fields))) (depth - 1)
  withLocalDecl name info type fun bound => do mkForallFVars #[bound] (← withFields (body.instantiate1 bound) depth)

/-- What a proof of `∀ x, …` gives when each variable is that number, or else its type's default. -/
partial def instanceAt (number : Nat) (proof : Expr) (isSpecial := false) : MetaM (Option Expr) := do
  let .forallE _ type _ _ := (← inferType proof).cleanupAnnotations | return if isSpecial then proof else none
  unless ← isData type do return if isSpecial then proof else none
  let some value ← observing? (mkNumeral type number <|> mkDefault type) | return none
  instanceAt number (proof.app value) true

/-- With the premises' instances at 0 and 1 as further premises, since a slip shows at the edge, where no tactic looks. -/
def withEdgeInstances (absurdity : Expr) : MetaM Expr :=
  forallTelescope absurdity fun bound conclusion => do
    let proofs ← (← bound.filterM (isProof ·)).flatMapM fun premise => #[0, 1].filterMapM (instanceAt · premise)
    let instances := (← proofs.mapM fun proof => do Core.betaReduce (← inferType proof)).toList.eraseDups
    mkForallFVars bound (← instances.foldrM (mkArrow · ·) conclusion)

/-- The cheapest first. The last two need Mathlib. -/
def contradictionTactics := ["contradiction", "omega", "simp_all", "grind", "linarith", "nlinarith"]

/-- Unless it `isThorough`, it sees only a clash that is plain, and takes next to no time. -/
def contradiction (isThorough : Bool) : InspectM (Option Finding) := do
  let (tactics, heartbeats) := if isThorough then (contradictionTactics, 3000) else (contradictionTactics.take 2, 500)
  forallTelescope (← getStatement) fun bound conclusion => do
    let mayBeEmpty (type : Expr) : InspectM Bool := isProp type <||> isData type <&&> return !(← isInhabited type)
    unless ← (← bound.mapM (inferType ·)).anyM mayBeEmpty do return none
    if (← whnfR (← unfolded conclusion)).isFalse then return none
    let absurdity (kept : Array Expr) : InspectM Expr := do
      let plain ← withFields (← unfolded (← mkForallFVars kept (mkConst ``False)))
      if isThorough then withEdgeInstances (← unfolded plain (all := true)) else pure plain
    let whole ← absurdity bound
    let some tactic ← tactics.findM? (proves whole s!"intros; {·}" heartbeats) | return none
    -- Only what the proof needs is named, so that the reader knows where to look.
    let mut kept := bound
    for it in bound.reverse do
      let isMentioned ← kept.anyM fun other => return (← inferType other).containsFVar it.fvarId!
      if ← pure !isMentioned <&&> do proves (← absurdity (kept.erase it)) s!"intros; {tactic}" heartbeats then kept := kept.erase it
    let types ← kept.mapM (inferType ·)
    let premises ← types.filterM (isProp ·)
    let causes := if premises.isEmpty then types.extract (types.size - 1) else premises
    let lead := if premises.isEmpty then "any value of " else ""
    let own ← (← mkForallFVars kept (mkConst ``False)).getUsedConstants.filterM isOwn
    return some {
      code := "vacuous-premises"
      message := s!"is vacuous: `{tactic}` proves `False` from {lead}{" and ".intercalate (← causes.mapM (quoted ·)).toList}"
      about := (own.filter (!(← getEnv).isProjectionFn ·)).map shownName }

end ObligationsWorker.Inspect
