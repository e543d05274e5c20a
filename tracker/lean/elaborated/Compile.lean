import Lean

/-!
Compiles a text as a module, and prints each error as a JSON object (`compiling.py` names the fields):

    lean --run Compile.lean REQUEST.json

Unlike `lean -o`, it writes the compiled file in spite of errors, so that an error in one declaration does not
hide what the others mean. And the text need not be in the file whose name it has.
-/

open Lean Elab

structure Request where
  text : String
  /-- The module's source, from which `include_str` finds its files. -/
  file : String
  module : String
  olean : String
  /-- Names and values, as `lean -D` takes them. -/
  options : Array (String × String)
  deriving FromJson

def printErrors (messages : MessageLog) : IO Unit := do
  for message in messages.toList.filter (·.severity matches .error) do
    IO.println (Json.mkObj [("line", toJson message.pos.line), ("text", toJson (← message.data.toString))]).compress

unsafe def main (arguments : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile arguments.head!) >>= fromJson?)
  let input := Parser.mkInputContext request.text request.file
  let (header, parserState, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header {} messages input (leakEnv := true) (mainModule := request.module.toName)
  if messages.hasErrors then return ← printErrors messages
  let written := request.options.foldl (fun (options : Options) (name, value) => options.set name.toName value) {}
  let options ← Language.Lean.reparseOptions written
  let state := (← IO.processCommands input parserState (Command.mkState env {} options)).commandState
  printErrors state.messages
  writeModule state.env request.olean
