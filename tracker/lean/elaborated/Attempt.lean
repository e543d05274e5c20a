import Lean

/-!
Tries tactics on the holes of one file, and prints one JSON object a line (`attempting.py` names the fields):

    lean --run Attempt.lean REQUEST.json

The file is elaborated once. Each try elaborates one command again, with a tactic in the place of one `sorry`.
A try that runs out of time cannot be stopped, so the process ends, and the caller starts it after that try.
-/

open Lean Elab Frontend

structure Request where
  text : String
  file : String
  module : String
  /-- The first and last line of each declaration to work on. -/
  spans : Array (Nat × Nat)
  tactics : Array String
  /-- Constants that are open or rest on an axiom that is not allowed. -/
  unsound : Array String
  /-- The line, column and tactic of the last try of an earlier run. -/
  after : Array Nat
  seconds : Nat
  deriving FromJson

def say (fields : List (String × Json)) : IO Unit := do
  IO.println (Json.mkObj fields).compress
  (← IO.getStdout).flush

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
  let text := trial.request.text.toUTF8
  let (some start, some stop) := (trial.hole.getPos?, trial.hole.getTailPos?) | return none
  let piece (first last : Nat) := String.fromUTF8! (text.extract first last)
  let edited := piece 0 start.byteIdx ++ trial.spelled tactic ++ piece stop.byteIdx text.size
  let after ← runCommand (Parser.mkInputContext edited trial.request.file) trial.before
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

def withinSeconds (seconds : Nat) (action : IO α) : IO α := do
  let task ← IO.asTask action .dedicated
  let deadline := (← IO.monoMsNow) + 1000 * seconds
  while !(← IO.hasFinished task) do
    if (← IO.monoMsNow) > deadline then IO.Process.exit 3
    IO.sleep 5
  IO.ofExcept task.get

/-- The first library search indexes all imports. On Mathlib that alone can take longer than a try may. -/
def indexLibrary (before : State) : IO Unit := do
  let search := "example (a b : Nat) : Eq (Nat.add a b) (Nat.add b a) := by exact?"
  discard <| withinSeconds 600 <| runCommand (Parser.mkInputContext search "") { before with parserState := {}, cmdPos := 0 }

def tryHole (trial : Trial) (map : FileMap) (isIndexed : IO.Ref Bool) : IO Unit := do
  let (some start, some stop) := (trial.hole.getPos?, trial.hole.getTailPos?) | return
  let ⟨line, column⟩ := map.toPosition start
  let #[lastLine, lastColumn, lastTactic] := trial.request.after | return
  unless trial.request.spans.any fun (first, last) => first ≤ line && line ≤ last do return
  if line < lastLine || line == lastLine && column < lastColumn then return
  if ← trial.isData then
    return ← say [("line", toJson line), ("column", toJson column), ("tactic", toJson 0), ("is_data", toJson true)]
  for number in List.range trial.request.tactics.size do
    if (line, column) == (lastLine, lastColumn) && number ≤ lastTactic then continue
    let place := [("line", toJson line), ("column", toJson column), ("tactic", toJson number)]
    say place
    let tactic := trial.request.tactics[number]!
    if tactic.endsWith "exact?" || tactic.endsWith "apply?" then
      unless ← isIndexed.swap true do indexLibrary trial.before
    if let some proof ← withinSeconds trial.request.seconds (trial.proof tactic) then
      let isTerm := trial.hole.isOfKind ``Parser.Term.sorry
      return ← say (place ++ [("proof", toJson proof), ("is_term", toJson isTerm), ("width", toJson (stop.byteIdx - start.byteIdx))])

unsafe def main (arguments : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile arguments.head!) >>= fromJson?)
  let input := Parser.mkInputContext request.text request.file
  let (header, parserState, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header {} messages input (leakEnv := true) (mainModule := request.module.toName)
  if let some error := messages.toList.find? (·.severity matches .error) then
    throw (.userError (← error.data.toString))
  let mut state : State := { commandState := Command.mkState env, parserState, cmdPos := parserState.pos }
  let lastLine := request.spans.foldl (fun last span => max last span.2) 0
  let isIndexed ← IO.mkRef false
  while (input.fileMap.toPosition state.parserState.pos).line ≤ lastLine do
    let after ← runCommand input state
    let some command := after.commands.back? | break
    if Parser.isTerminalCommand command then break
    unless (holesIn command).isEmpty do
      let original ← added state after
      for hole in holesIn command do
        tryHole { request, before := state, original, hole } input.fileMap isIndexed
    state := after
