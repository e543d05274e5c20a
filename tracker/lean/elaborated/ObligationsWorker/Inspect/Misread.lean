import ObligationsWorker.Inspect.Subject

/-! Notions of the libraries that read as something else. Whoever has proved a statement knows what it says. -/

open Lean Meta

namespace ObligationsWorker.Inspect

/-- Whether it is a product of several copies of the real or complex numbers, which has the maximum norm. -/
def hasMaximumNorm (type : Expr) : MetaM Bool := do
  let isScalar (part : Expr) := part.isConstOf `Real || part.isConstOf `Complex
  match ← whnfR type with
  | .app (.app (.const ``Prod _) left) right => return isScalar left && (isScalar right || right.isAppOf ``Prod)
  | .forallE _ index entry _ => return isScalar entry && index.isAppOf ``Fin && index.appArg!.nat? != some 1
  | _ => return false

def misreading (term : Expr) : MetaM (Option String) := do
  let (head, arguments) := (term.getAppFn.constName?.getD .anonymous, term.getAppArgs)
  let some type := arguments[0]? | return none
  if [`Dist.dist, `Norm.norm, `Metric.sphere].contains head && (← hasMaximumNorm type) then
    return s!"which on {← quoted type} takes the largest coordinate, and is not Euclidean"
  if head == `Euclidean.dist then
    return "which is the distance after a linear map that Mathlib leaves unspecified"
  if [``LT.lt, ``GT.gt].contains head && arguments.size == 4 && arguments.any (·.nat? == some 0) then
    if type.isForall && !type.getForallBody.isProp then
      return "which for a function means `≤` everywhere and `<` only somewhere"
  if head == ``Eq && type.isSort && !type.isProp && arguments.any (·.isAppOf `Set.Elem) then
    return "which equates two types, and not two sets"
  return none

def misreadNotions : InspectM (Array Finding) := do
  unless (← read).isOpen do return #[]
  let found ← writtenParts (← getStatement) fun part => do
    let some meaning ← misreading part | return #[]
    return #[{ code := "misread-notion", message := s!"has {← quoted part}, {meaning}" : Finding }]
  return found.extract 0 1

end ObligationsWorker.Inspect
