import ObligationsWorker.Lower.Context

/-! Choosing a small type for a type variable, and an instance for a class. -/

open Lean Meta

namespace ObligationsWorker.Lower

/-- The type that the vocabulary has written, unless the imports lack a part of it. -/
partial def candidateType (written : Json) : LowerM (Option Expr) := do
  if let .ok number := written.getNat? then return some (mkNatLit number)
  let parts := written.getArr?.toOption.getD #[written]
  let some arguments := (← (parts.extract 1).mapM candidateType).mapM id | return none
  if parts[0]! == "→" then return some (← mkArrow arguments[0]! arguments[1]!)
  let name := (parts[0]!.getStr?.toOption.getD "").toName
  unless (← isLibrary name) && !(← read).tables.misshapen.contains name do return none
  (try some <$> mkAppM name arguments catch _ => pure none : MetaM _)

/-- What to try for the variable of a type, or of a family of types, that `body` is about. -/
def candidatesFor (type body : Expr) : LowerM (List Json) := do
  let (vocabulary, order) := (← getVocabulary, (← read).order)
  let preferred ← withLocalDeclD `x type fun bound => return vocabulary.preferred.filter fun (head, _) =>
    ((body.instantiate1 bound).find? fun part => part.isAppOf head && part.getAppArgs.any (·.getAppFn == bound)).isSome
  return (preferred.flatMap (·.2[order]!) ++ vocabulary.candidates[order]!).eraseDups

/-- The candidate as a value of that type. A family has the same type at every index. -/
def asChoice (type : Expr) (written : Json) : LowerM (Option Expr) := do
  let some candidate ← candidateType written | return none
  let chosen ← forallTelescopeReducing type fun indices _ => mkLambdaFVars indices candidate
  return if ← isDefEq (← inferType chosen) type then chosen else none

/-- An instance of a project's class that only bundles other classes. -/
def bundledInstance (type : Expr) : LowerM (Option Expr) := do
  let .const name levels := type.getAppFn | return none
  let .inductInfo { ctors := [constructor], .. } ← getConstInfo name | return none
  if ← isLibrary name then return none
  let mut bundle := mkAppN (.const constructor levels) type.getAppArgs
  for _ in [0:(← getConstInfoCtor constructor).numFields] do
    let field := (← whnf (← inferType bundle)).bindingDomain!
    if (← isClass? field).isNone then return none
    let some found ← findInstance field | return none
    bundle := bundle.app found
  return bundle

/-- The greatest instance of a class of values, such as the σ-algebra in which every set is measurable. -/
def topInstance (type : Expr) : LowerM (Option Expr) := do
  unless (← kindOfType type) == .value && (← isLibrary `Top.top) do return none
  (try some <$> mkAppOptM `Top.top #[type, none] catch _ => pure none : MetaM _)

def chooseInstance (type : Expr) : LowerM (Option Expr) := do
  let ways := [findInstance, bundledInstance, topInstance]
  (← ways.findSomeM? (· type)).filterM isSound

/-- Whether a class, or a family of them, speaks of some value other than an instance that Lean has found. -/
def isAboutValues (type : Expr) : LowerM Bool :=
  forallTelescope type fun _ result => do
    let result ← Core.betaReduce result
    let arguments ← result.getAppArgs.filterM fun argument => return (← isClass? (← inferType argument)).isNone
    return !(← valuesAmong (arguments ++ (← variablesOf result))).isEmpty

/--
A class of which the types chosen so far lack an instance.
Without this look ahead, all choices for the later type variables would be tried in vain.
-/
partial def missingClass? : Expr → LowerM (Option Name)
  | .forallE _ type body _ => do
    if type.hasLooseBVars || type.hasFVar then return ← missingClass? body
    let some className ← isClass? type | missingClass? body
    if let some found ← chooseInstance type then return ← missingClass? (body.instantiate1 found)
    if (← kindOfType type) == .value || !(← isProp type) && (← kindOfType type) == .erased then missingClass? body
    else if ← isAboutValues type then missingClass? body else return className
  | .app (.app (.const ``Exists _) type) (.lam name _ body info) => missingClass? (.forallE name type body info)
  | _ => return none

/-- One type or instance at which to look at an inner quantifier over all of them. -/
def chooseOne (type body : Expr) : LowerM (Option Expr) := do
  if (← isClass? type).isSome then return ← chooseInstance type
  unless ← isTypeFormerType type do return none
  (← candidatesFor type body).findSomeM? fun written => do
    (← asChoice type written).filterM fun chosen => return (← missingClass? (body.instantiate1 chosen)).isNone

end ObligationsWorker.Lower
