import ObligationsWorker.Inspect.Subject

/-! What follows from a statement, and can be refuted where the statement itself cannot. -/

open Lean Meta

namespace ObligationsWorker.Inspect

/--
A consequence that begins with a variable or a premise: from `∃ C, 0 < C ∧ ∀ n, p C n` comes `∀ n, ∃ C, 0 < C ∧ p C n`.
What depends on one of the variables that have been `passed` stays where it is.
-/
partial def universalFirst? (proposition : Expr) (passed : Array Expr := #[]) : MetaM (Option Expr) := do
  let moved (inner : Expr) (close : Expr → MetaM Expr) (passed : Array Expr) : MetaM (Option Expr) := do
    let some (.forallE name type body info) ← universalFirst? inner passed | return none
    withLocalDecl name info type fun bound => do mkForallFVars #[bound] (← close (body.instantiate1 bound))
  match proposition.cleanupAnnotations with
  | .app (.app existential@(.const ``Exists _) type) (.lam name _ body _) =>
    withLocalDeclD name type fun bound => moved (body.instantiate1 bound) (passed := passed.push bound) fun inner =>
      return mkApp2 existential type (← mkLambdaFVars #[bound] inner)
  | .app (.app (.const ``And _) left) right =>
    if let some found ← moved right (pure <| mkAnd left ·) passed then return found
    moved left (pure <| mkAnd · right) passed
  | whole@(.forallE name type body info) =>
    unless ← isData type <||> isProp type do return none
    unless type.hasAnyFVar (passed.contains <| .fvar ·) do return whole
    withLocalDecl name info type fun bound => moved (body.instantiate1 bound) (mkForallFVars #[bound] ·) (passed.push bound)
  | _ => return none

partial def universalsFirst (proposition : Expr) : MetaM Expr := do
  let some (.forallE name type body info) ← universalFirst? proposition | return proposition
  withLocalDecl name info type fun bound => do mkForallFVars #[bound] (← universalsFirst (body.instantiate1 bound))

/-- `∃ C, ∀ n, …` is false if one `n` defeats every `C`. -/
def swappedQuantifiers : InspectM (Array Probe) := do
  forallTelescope (← getStatement) fun bound conclusion => do
    let conclusion ← unfolded conclusion
    unless conclusion.cleanupAnnotations.isAppOf ``Exists do return #[]
    let swapped ← universalsFirst conclusion
    unless swapped.isForall do return #[]
    return #[{ kind := "swapped", statement := ← mkForallFVars bound swapped }]

/-- Binds a copy of each of the variables in turn. -/
partial def withCopies (variables : Array Expr) (use : Array Expr → MetaM α) (copies : Array Expr := #[]) : MetaM α := do
  let some next := variables[copies.size]? | use copies
  let declared ← next.fvarId!.getDecl
  let type := declared.type.replaceFVars (variables.extract 0 copies.size) copies
  withLocalDecl (declared.userName.appendAfter "'") declared.binderInfo type fun copy =>
    withCopies variables use (copies.push copy)

/--
`∀ n, f n = answer`, where the answer is a hole, needs `∀ n n', f n = f n'`, whatever the answer is.
The variables that the answer is given stay the same in both.
-/
def agreementOfAnswers : InspectM (Array Probe) := do
  forallTelescope (← getStatement) fun bound conclusion => do
    let conclusion := conclusion.cleanupAnnotations
    let some (left, right) := conclusion.iff? <|> conclusion.eq?.map (·.2) | return #[]
    let holesIn (term : Expr) : InspectM (Array Name) := do (← ownConstants term).filterM isHole
    let (answer, demanded) := if (← holesIn left).isEmpty then (right, left) else (left, right)
    let some hole := (← holesIn answer)[0]? | return #[]
    unless (← holesIn (← mkLambdaFVars bound demanded)).isEmpty do return #[]
    let mut shared ← Lower.variablesOf answer
    for it in bound do
      if ← isType it <&&> return !(← isProp it) then shared := shared ++ (← Lower.variablesOf it)
    let mut varying := #[]
    for it in bound do
      let type ← inferType it
      if !shared.contains it && (type.hasAnyFVar (varying.contains <| .fvar ·) || (← isData type)) then
        varying := varying.push it
    unless demanded.hasAnyFVar (varying.contains <| .fvar ·) do return #[]
    withCopies varying fun copies => do
      let other := demanded.replaceFVars varying copies
      let claim ← if ← isProp demanded then pure (mkIff demanded other) else mkEq demanded other
      return #[{ kind := "answers", about := shownName hole, statement := ← mkForallFVars (bound ++ copies) claim }]

end ObligationsWorker.Inspect
