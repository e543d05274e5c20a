import ObligationsWorker.Inspect.Subject

/-! Short attempts to prove what a check suspects. -/

open Lean Meta Elab

namespace ObligationsWorker.Inspect

/--
Whether the tactic proves the closed proposition. The kernel checks the proof, which may use only Lean's own
axioms, since `simp` may know the open theorem itself. A tactic that the imports lack proves nothing.
-/
def proves (proposition : Expr) (tactic : String) (heartbeats := 2000) : InspectM Bool := bounded heartbeats false do
  let .ok script := Parser.runParserCategory (← getEnv) `tactic s!"({tactic})" | return false
  let name := `obligations_suspicion
  withLCtx {} #[] <| withDeclNameForAuxNaming name do
    let goal ← mkFreshExprSyntheticOpaqueMVar proposition
    let remaining ← (Term.withoutErrToSorry <| Term.withSynthesize <|
      Tactic.run goal.mvarId! (Tactic.withoutRecover (Tactic.evalTactic script))).run' { declName? := name }
    let value ← instantiateMVars goal
    if !remaining.isEmpty || value.hasMVar || value.hasSorry then return false
    let levelParams := (collectLevelParams (collectLevelParams {} proposition) value).params.toList
    addDecl (.thmDecl { name, levelParams, type := proposition, value })
    Lower.hasStandardAxioms name

end ObligationsWorker.Inspect
