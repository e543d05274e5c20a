import ObligationsWorker.Holes
import ObligationsWorker.Mentions

/-!
Gives the declarations of a module as Lean shows them, and the goal at each `sorry`.
A goal is read off the compiled term, so a hypothesis that a tactic cleared may still be listed.
-/

open Lean Meta

namespace ObligationsWorker.Signatures

structure Wanted where
  module : String
  /-- Namespaces whose notation the module opens. -/
  opened : Array String
  deriving FromJson

structure Hole where
  line : Nat
  column : Nat
  goal : String
  deriving ToJson

abbrev Goals := Std.HashMap (Nat × Nat) (Array String)

def width := 100

def collectGoals (module : Name) (term : Expr) : StateRefT Goals MetaM Unit :=
  Holes.forEach (term := term) fun _ hole => do
    let some place := (Holes.placeOf hole).filter (·.module == module) | return
    let goal := (← ppGoal (← mkFreshExprSyntheticOpaqueMVar (← inferType hole).headBeta).mvarId!).pretty width
    let position := (place.range.pos.line, place.range.pos.column)
    modify fun goals =>
      let known := goals.getD position #[]
      goals.insert position (if known.contains goal then known else known.push goal)

/-- What is too large to print costs its own result and no other. -/
def within (info : ConstantInfo) (action : MetaM α) : MetaM (Option α) := withoutModifyingEnv do
  let space := ((privateToUserName? info.name).getD info.name).getPrefix
  withTheReader Core.Context ({ · with currNamespace := space }) <| withCurrHeartbeats do
    let mut enclosing := space
    while !enclosing.isAnonymous do
      activateScoped enclosing
      enclosing := enclosing.getPrefix
    tryCatchRuntimeEx (some <$> action) fun _ => pure none

def wordsOf (wanted : Wanted) : MetaM Json := do
  let module := wanted.module.toName
  modifyEnv (·.setMainModule module)
  for space in wanted.opened do activateScoped space.toName
  let some index := (← getEnv).header.moduleNames.findIdx? (· == module) | throwError "no module {module}"
  let mut signatures : Array (String × String) := #[]
  let mut mentions : Array Mentions.OfDeclaration := #[]
  let mut holes : Std.HashMap (Nat × Nat) String := {}
  for info in (← getEnv).header.moduleData[index]!.constants do
    if (← findDeclarationRangesCore? info.name).isSome && !info.isCtor && !info.name.hasMacroScopes then
      if let some signature ← within info (PrettyPrinter.ppSignature info.name) then
        let name := (privateToUserName? info.name).getD info.name
        signatures := signatures.push (name.toString, signature.fmt.pretty width)
        mentions := mentions.push (Mentions.ofDeclaration name.toString info signature width)
    let terms := (info.type :: (info.value? (allowOpaque := true)).toList).filter (·.hasSorry)
    unless terms.isEmpty do
      let goals ← within info ((·.2) <$> (terms.forM (collectGoals module)).run {})
      for (position, texts) in (goals.getD {}).toList do
        -- Lean copies a body into auxiliaries, and the plainest copy is the nearest to what was written.
        let text := "\n\n".intercalate texts.toList
        if holes[position]?.all (text.length < ·.length) then holes := holes.insert position text
  let found : List Hole := holes.toList.map fun ((line, column), goal) => { line, column, goal }
  return Json.mkObj [("module", toJson wanted.module), ("signatures", toJson signatures), ("holes", toJson found),
    ("mentions", Mentions.encode (← getEnv) mentions)]

def describe (env : Environment) (wanted : Wanted) : IO Json := do
  let context : Core.Context := { fileName := "", fileMap := default, maxHeartbeats := 20000 * 1000 }
  return (← (wordsOf wanted).run'.toIO context { env }).1

end ObligationsWorker.Signatures
