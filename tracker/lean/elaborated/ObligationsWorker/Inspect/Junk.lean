import ObligationsWorker.Inspect.Subject

/-! Numbers that got a type in which they mean something else. What only values can show is left to Python. -/

open Lean Meta

namespace ObligationsWorker.Inspect

def isWholeType (type : Expr) : Bool := type.cleanupAnnotations.isConstOf ``Nat || type.cleanupAnnotations.isConstOf ``Int

/-- The type, the dividend and the divisor. -/
def wholeDivision? (term : Expr) : Option (Expr × Expr × Expr) := do
  let_expr HDiv.hDiv type _ _ _ top bottom := term.consumeMData | none
  guard (isWholeType type)
  return (type, top, bottom)

/-- What the term is, where that can hardly be what was meant. -/
def mistyped (term : Expr) : MetaM (Option String) := do
  if let some (type, top, bottom) := wholeDivision? term then
    if top.int? == some 1 && bottom.int?.isNone then
      return s!"{← quoted term}, which is a division in {← oneLine type}, and so is 0 for every divisor above 1"
    let (some top, some bottom) := (top.int?, bottom.int?) | return none
    if top == 0 || bottom.natAbs ≤ top.natAbs then return none
    return s!"{← quoted term}, which is {top / bottom} in {← oneLine type}"
  if let some (type, _, _) := if term.isApp then wholeDivision? term.appArg! else none then
    if [`Nat.ceil, `Int.ceil, `round].any term.isAppOf then
      return s!"{← quoted term}, whose division is in {← oneLine type} and has already rounded down"
  match_expr term with
  | HPow.hPow base _ _ _ _ exponent =>
    let some (type, top, bottom) := wholeDivision? exponent | return none
    let some top := top.int? | return none
    if isWholeType base || top == 1 || bottom.int?.any (fun bottom => top % bottom == 0 || top.natAbs < bottom.natAbs) then return none
    return s!"{← quoted term}, whose exponent is a division in {← oneLine type} and so is a whole number"
  | OfNat.ofNat type value _ =>
    let_expr Fin size := type | return none
    let (some size, some value) := (← (evalNat size).run, value.rawNatLit?) | return none
    if value < size || value < 2 then return none
    return s!"`{value}`, which is {value % size} in `Fin {size}`"
  | _ => return none

def mistypedNumbers : InspectM (Array Finding) := do
  let statement ← getStatement
  -- `1 / 2 = 0` is about the very thing.
  let sides := (statement.getForallBody.eq?.map fun (_, left, right) => [left, right]).getD []
  let isTopic (part : Expr) := sides.contains part && sides.any (·.int?.isSome)
  let search (term : Expr) := writtenParts term fun part => do
    if isTopic part then return #[] else return (← mistyped part).toArray
  let mut found := (← search statement).map fun text => { code := "decided-by-junk", message := s!"has {text}" }
  for name in ← ownDefinitions statement do
    let some body := (Lower.recursiveBody? (← getEnv) name).map (·.1) <|> (← plainBody? name) | continue
    for text in ← search body do
      let about := shownName name
      found := found.push { code := "decided-by-junk", message := s!"rests on `{about}`, which has {text}", about := #[about] }
  return found

end ObligationsWorker.Inspect
