import ObligationsWorker.Inspect.Tactics

/-! Statements that are true for no reason of their own. -/

open Lean Meta

namespace ObligationsWorker.Inspect

def trivialBecause (message : String) (about : Array String := #[]) : Finding :=
  { code := "trivial-statement", message, about }

/-- Whether it is `True` but for quantifiers and connectives. -/
partial def isPlainlyTrue (proposition : Expr) : MetaM Bool := do
  match proposition.cleanupAnnotations.headBeta with
  | .const ``True _ => return true
  | .forallE name type body info => withLocalDecl name info type fun bound => isPlainlyTrue (body.instantiate1 bound)
  | .letE _ _ value body _ => isPlainlyTrue (body.instantiate1 value)
  | .app (.app (.const ``And _) left) right => isPlainlyTrue left <&&> isPlainlyTrue right
  | .app (.app (.const ``Or _) left) right => isPlainlyTrue left <||> isPlainlyTrue right
  -- `∃ _ : Group G, True` does say something, since it is not known that there is such a thing.
  | .app (.app (.const ``Exists _) type) body =>
    withLocalDeclD `x type (fun bound => isPlainlyTrue (body.beta #[bound])) <&&> isInhabited type
  | _ => return false

partial def conjuncts (proposition : Expr) : List Expr :=
  match proposition.cleanupAnnotations.and? with
  | some (left, right) => proposition :: conjuncts left ++ conjuncts right
  | none => [proposition.cleanupAnnotations]

/-- What is left of the statement at the point where that repeats a premise. -/
partial def repeatedPremise (rest : Expr) (premises : List Expr := []) : MetaM (Option String) := do
  if premises.contains rest.cleanupAnnotations then return ← quoted rest
  let .forallE name type body info := rest.cleanupAnnotations | return none
  let premises := if !info.isInstImplicit && (← isProp type) then conjuncts type ++ premises else premises
  withLocalDecl name info type fun bound => repeatedPremise (body.instantiate1 bound) premises

def trivialConclusion : InspectM (Array Finding) := do
  let statement ← getStatement
  if let some premise ← repeatedPremise statement then
    return #[trivialBecause s!"concludes {premise}, which is one of its premises"]
  forallTelescope statement fun _ conclusion => do
    let conclusion := conclusion.cleanupAnnotations
    let sides := conclusion.iff? <|> conclusion.eq?.map (·.2)
    if sides.any (fun (left, right) => left == right) || (← isPlainlyTrue conclusion) then
      return #[trivialBecause s!"concludes {← quoted conclusion}, which says nothing"]
    unless ← isPlainlyTrue (← unfolded conclusion) do return #[]
    let about := (conclusion.getAppFn.constName?.toArray.filter (← read).isOwn).map shownName
    return #[trivialBecause s!"concludes {← quoted conclusion}, which is defined as `True`" about]

/-- Opens a run of existentials over data. -/
partial def existsTelescope (proposition : Expr) (use : Array Expr → Expr → InspectM α) (bound : Array Expr := #[]) :
    InspectM α := do
  let .app (.app (.const ``Exists _) type) (.lam name _ body _) := proposition.cleanupAnnotations | use bound proposition
  unless ← isData type do return ← use bound proposition
  withLocalDeclD name type fun next => existsTelescope (body.instantiate1 next) use (bound.push next)

/-- The first of the values at which Lean proves the proposition, when each of the variables takes it. -/
def provedAt (variables : Array Expr) (proposition : Expr) (values : List String) : InspectM (Option String) := do
  let claim ← variables.foldrM (fun it inner => do mkAppM ``Exists #[← mkLambdaFVars #[it] inner]) proposition
  let around ← Lower.variablesOf claim
  let claim ← mkForallFVars around claim
  let names ← variables.mapM fun it => return shownName (← it.fvarId!.getUserName)
  values.findSomeM? fun value => do
    let given := String.join (variables.toList.map fun _ => s!"{value}, ")
    let tactic := s!"intros; refine ⟨{given}?_⟩; first | omega | (simp; done) | (simp; omega) | decide"
    return if ← proves claim tactic then ", ".intercalate (names.toList.map (s!"{·} = {value}")) else none

/-- `∃ c, 0 < c → …`, where `∧` was meant. -/
def existsWithImplication : InspectM (Array Finding) := do
  let found ← writtenParts (← getStatement) fun part => existsTelescope part fun bound body => do
    let .forallE _ hypothesis rest _ := body.cleanupAnnotations | return #[]
    let mentioned := bound.filter (hypothesis.containsFVar ·.fvarId!)
    if mentioned.isEmpty || rest.isFalse || !(← isProp hypothesis) then return #[]
    let instance? ← provedAt mentioned (mkNot hypothesis) ["0", "∅", "-1", "1"]
    let example_ := (instance?.map (s!", as at {·}")).getD ""
    return #[trivialBecause
      s!"has {← quoted part}, which holds wherever {← quoted hypothesis} is false{example_}; `∧` may be meant for `→`"]
  return found.extract 0 1

/-- A proved statement may well have so simple an instance. One that is left open is seldom meant to. -/
def degenerateInstance : InspectM (Array Finding) := do
  unless (← read).isOpen do return #[]
  forallTelescope (← getStatement) fun _ conclusion => existsTelescope conclusion fun bound body => do
    if bound.isEmpty then return #[]
    let some values ← provedAt bound (← unfolded body) ["0", "∅"] | return #[]
    return #[trivialBecause s!"concludes {← quoted conclusion}, which Lean proves at {values}, whatever the premises are"]

def trivialities : InspectM (Array Finding) := do
  for check in [trivialConclusion, existsWithImplication, degenerateInstance] do
    let found ← check
    unless found.isEmpty do return found
  return #[]

end ObligationsWorker.Inspect
