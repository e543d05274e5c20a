import ObligationsWorker.Elaborate

/-!
Tries tactics on the holes of one file.

The file is elaborated once. Each try elaborates one command again, with a tactic in the place of one `sorry`.
-/

open Lean Elab Frontend

namespace ObligationsWorker.Attempt

structure Request where
  source : Source
  /-- The first and last line of each declaration to work on. -/
  spans : Array (Nat × Nat)
  /-- Constants that are open or rest on an axiom that is not allowed. -/
  unsound : Array String
  deriving FromJson

partial def holesIn (stx : Syntax) : Array Syntax :=
  if [``Parser.Term.sorry, ``Parser.Tactic.tacticSorry, ``Parser.Tactic.tacticAdmit].contains stx.getKind then #[stx]
  else if stx.isQuot then #[] else stx.getArgs.flatMap holesIn

def runCommand (input : Parser.InputContext) (state : State) : IO State := do
  let state := { state with commandState := { state.commandState with messages := {} }, commands := #[] }
  return (← IO.FS.withIsolatedStreams ((processCommand.run { inputCtx := input }).run state)).2.2

/-- What one command added to the environment. -/
structure Added where
  uses : NameSet := {}
  holes : NameSet := {}
  axioms : Nat := 0

def added (before after : State) : IO Added := do
  let earlier := before.commandState.env.toKernelEnv.constants
  let mut result : Added := {}
  for (name, info) in after.commandState.env.toKernelEnv.constants.map₂.toList do
    if earlier.contains name then continue
    let mut holes := result.holes
    for term in info.type :: (info.value? (allowOpaque := true)).toList do
      let found ← IO.mkRef holes
      term.forEachWhere (·.isAppOfArity ``sorryAx 3) fun hole =>
        found.modify (·.insert (.num .anonymous (hash hole.appArg!).toNat))
      holes ← found.get
    let uses := info.getUsedConstantsAsSet.toList.filter earlier.contains |>.foldl (·.insert ·) result.uses
    result := { uses, holes, axioms := result.axioms + if info matches .axiomInfo _ then 1 else 0 }
  return result

def messagesOf (state : State) : List Message := state.commandState.messages.toList

/-- A library search must be replaced by what it found. -/
def suggestion (state : State) : IO (Option String) := do
  for message in messagesOf state do
    if let _ :: found :: _ := (← message.data.toString).splitOn "Try this:" then
      let words := (found.replace "\n" " ").splitOn " " |>.filter fun word => word != "" && word != "[apply]"
      return some (" ".intercalate words)
  return none

structure Trial where
  request : Request
  before : State
  original : Added
  hole : Syntax

def Trial.spelled (trial : Trial) (tactic : String) : String :=
  if trial.hole.isOfKind ``Parser.Term.sorry then s!"(by {tactic})" else tactic

/-- The state after the command, if it has no error with the tactic in the place of the hole. -/
def Trial.elaborate (trial : Trial) (tactic : String) : IO (Option State) := do
  let text := trial.request.source.text.toUTF8
  let (some start, some stop) := (trial.hole.getPos?, trial.hole.getTailPos?) | return none
  let piece (first last : Nat) := String.fromUTF8! (text.extract first last)
  let edited := piece 0 start.byteIdx ++ trial.spelled tactic ++ piece stop.byteIdx text.size
  let after ← runCommand (Parser.mkInputContext edited trial.request.source.file) trial.before
  return if (messagesOf after).any (·.severity matches .error) then none else some after

/-- A tactic would fill a hole for data with any value of the right type, which is hardly the one that is meant. -/
def Trial.isData (trial : Trial) : IO Bool := do
  if (← trial.elaborate "(exact @_root_.id (_ : Prop) sorry)").isSome then return false
  return (← trial.elaborate "(sorry)").isSome

/-- The state after the command, if the tactic closes the hole and brings in nothing that is open. -/
def Trial.run (trial : Trial) (tactic : String) : IO (Option State) := do
  let some after ← trial.elaborate s!"(solve | ({tactic}))" | return none
  let now ← added trial.before after
  if now.holes.size ≥ trial.original.holes.size || now.axioms > trial.original.axioms then return none
  for name in now.uses.toList.filter (!trial.original.uses.contains ·) do
    let context : Core.Context := { fileName := "", fileMap := default }
    let (axioms, _) ← (collectAxioms name : CoreM _).toIO context { env := after.commandState.env }
    let userName := ((privateToUserName? name).getD name).toString
    if axioms.contains ``sorryAx || trial.request.unsound.contains userName then return none
  return some after

def Trial.proof (trial : Trial) (tactic : String) : IO (Option String) := do
  let some after ← trial.run tactic | return none
  unless tactic.endsWith "?" do return some tactic
  let some found ← suggestion after | return some tactic
  return if (← trial.run found).isSome then some found else some tactic

structure Hole where
  line : Nat
  column : Nat
  width : Nat
  /-- The `sorry` is a term, not a tactic. -/
  isTerm : Bool
  isData : Bool
  deriving ToJson

/-- Keeps a trial for each hole that it gives, in the same order. -/
def findHoles (env : Environment) (trials : IO.Ref (Array Trial)) (request : Request) : IO (Array Hole) := do
  let (input, parserState, commandState) ← request.source.start env
  let mut state : State := { commandState, parserState, cmdPos := parserState.pos }
  let mut holes := #[]
  trials.set #[]
  let lastLine := request.spans.foldl (fun last span => max last span.2) 0
  while (input.fileMap.toPosition state.parserState.pos).line ≤ lastLine do
    let after ← runCommand input state
    let some command := after.commands.back? | break
    if Parser.isTerminalCommand command then break
    for hole in holesIn command do
      let (some start, some stop) := (hole.getPos?, hole.getTailPos?) | continue
      let ⟨line, column⟩ := input.fileMap.toPosition start
      unless request.spans.any fun (first, last) => first ≤ line && line ≤ last do continue
      let trial : Trial := { request, before := state, original := ← added state after, hole }
      trials.modify (·.push trial)
      let (width, isTerm) := (stop.byteIdx - start.byteIdx, hole.isOfKind ``Parser.Term.sorry)
      holes := holes.push { line, column, width, isTerm, isData := ← trial.isData }
    state := after
  return holes

/-- The first library search indexes all imports. On Mathlib that alone can take longer than a try may. -/
def indexLibrary (trials : IO.Ref (Array Trial)) (_ : Json) : IO Bool := do
  let some trial := (← trials.get)[0]? | return false
  let search := "example (a b : Nat) : Eq (Nat.add a b) (Nat.add b a) := by exact?"
  discard <| runCommand (Parser.mkInputContext search "") { trial.before with parserState := {}, cmdPos := 0 }
  return true

structure Try where
  /-- Its position among those that `findHoles` gave. -/
  hole : Nat
  tactic : String
  deriving FromJson

def tryTactic (trials : IO.Ref (Array Trial)) (request : Try) : IO (Option String) := do
  let some trial := (← trials.get)[request.hole]? | throw (.userError "there is no such hole")
  trial.proof request.tactic

end ObligationsWorker.Attempt
