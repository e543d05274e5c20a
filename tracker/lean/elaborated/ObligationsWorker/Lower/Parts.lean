import ObligationsWorker.Lower.Terms

/-! The parts of a conclusion that explain a counterexample: its conjuncts, and the calls of the project's functions. -/

open Lean Meta

namespace ObligationsWorker.Lower

def maxConjuncts := 24
def maxCalls := 4

/-- The body of a proposition that the project defines without recursion, such as a postcondition. -/
def unfoldOwn? (proposition : Expr) : LowerM (Option Expr) := do
  let .const name levels := proposition.getAppFn | return none
  if (← isLibrary name) || (← getVocabulary).meanings.contains name then return none
  let some (body, false) ← bodyOf name levels | return none
  return some (body.beta proposition.getAppArgs)

/-- It splits under quantifiers and premises too, and unfolds a definition only where that gives several. -/
partial def conjunctsOf (proposition : Expr) (unfoldings := 3) : LowerM (Array Expr) := do
  let split (inner : Expr) (unfoldings : Nat) (close : Expr → MetaM Expr := pure) : LowerM (Array Expr) := do
    let found ← conjunctsOf inner unfoldings
    if found.size > 1 then found.mapM (close ·) else return #[proposition]
  match proposition.consumeMData.headBeta with
  | .app (.app (.const ``And _) left) right => return (← conjunctsOf left unfoldings) ++ (← conjunctsOf right unfoldings)
  | .letE _ _ value body _ => split (body.instantiate1 value) unfoldings
  | .forallE name type body info =>
    withLocalDecl name info type fun it => split (body.instantiate1 it) unfoldings (mkForallFVars #[it] ·)
  | other =>
    if unfoldings == 0 then return #[proposition]
    let some body ← unfoldOwn? other | return #[proposition]
    split body (unfoldings - 1)

/-- The applications of the project's functions that give data and depend on no bound variable, outermost first. -/
partial def callsIn (term : Expr) (found : Array Expr := #[]) : LowerM (Array Expr) := do
  if found.size ≥ maxCalls || found.contains term then return found
  match term with
  | .mdata _ inner | .proj _ _ inner => callsIn inner found
  | .forallE _ type body _ | .letE _ _ type body _ => callsIn body (← callsIn type found)
  | .lam _ _ body _ => callsIn body found
  | .app .. =>
    let isClosed := !term.hasLooseBVars
    if ← pure isClosed <&&> (return (← kindOf term) != .value) then return found
    let isCall : LowerM Bool := do
      let .const name _ := term.getAppFn | return false
      let env ← getEnv
      if (← isLibrary name) || env.isConstructor name || env.isProjectionFn name || isMatcherCore env name then return false
      let type ← whnf (← inferType term)
      return !type.isProp && !type.isForall
    let found := if ← pure isClosed <&&> isCall then found.push term else found
    term.getAppArgs.foldlM (fun found argument => callsIn argument found) found
  | _ => return found

/-- They only explain, so one that cannot be lowered is left out, and costs the statement nothing. -/
def lowerEach (terms : Array Expr) (lowerOne : Expr → LowerM Json) : LowerM Json :=
  Json.arr <$> terms.filterMapM fun term => do
    let before ← modifyGet fun state => (state, { state with size := 0 })
    -- An exception may leave a definition with a number and no body, which a later statement would call.
    tryCatchThe Exception (orElse (some <$> lowerOne term) fun _ => pure none) fun _ => do set before; pure none

def lowerParts (text : Expr → MetaM Json) (conclusion : Expr) : LowerM Json := do
  let conjuncts ← conjunctsOf conclusion
  let conjuncts := if conjuncts.size > 1 then conjuncts.extract 0 maxConjuncts else #[]
  let calls ← (#[conclusion] ++ conjuncts).foldlM (fun found part => callsIn part found) #[]
  return .arr #[
    ← lowerEach conjuncts fun it => return .arr #[← text it, ← lower it],
    ← lowerEach calls fun it => return .arr #[← text it, ← describe (← inferType it), ← lower it]]

end ObligationsWorker.Lower
