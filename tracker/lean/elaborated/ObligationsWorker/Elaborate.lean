import Lean

/-!
Loads the imports of a text, and elaborates a text that has those imports.

Unlike `lean -o`, it writes the compiled file in spite of errors, so that an error in one declaration does not
hide what the others mean. And the text need not be in the file whose name it has.
-/

open Lean Elab

namespace ObligationsWorker

structure CompileError where
  line : Nat
  text : String
  deriving ToJson

def errorsIn (messages : MessageLog) : IO (List CompileError) :=
  (messages.toList.filter (·.severity matches .error)).mapM fun message =>
    return { line := message.pos.line, text := ← message.data.toString }

structure Header where
  /-- What follows the imports is ignored. -/
  text : String
  module : String
  deriving FromJson

def importHeader (loaded : IO.Ref Environment) (request : Header) : IO (List CompileError) := do
  let input := Parser.mkInputContext request.text ""
  let (header, _, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header {} messages input (leakEnv := true) (mainModule := request.module.toName)
  loaded.set env
  errorsIn messages

structure Source where
  text : String
  /-- From which `include_str` finds its files. -/
  file : String
  module : String
  /-- Names and values, as `lean -D` takes them. -/
  options : Array (String × String)
  deriving FromJson

/-- All that Lean needs for the first command after the header. -/
def Source.start (source : Source) (env : Environment) :
    IO (Parser.InputContext × Parser.ModuleParserState × Command.State) := do
  let input := Parser.mkInputContext source.text source.file
  let (_, parserState, _) ← Parser.parseHeader input
  let written := source.options.foldl (fun (options : Options) (name, value) => options.set name.toName value) {}
  let options ← Language.Lean.reparseOptions written
  return (input, parserState, Command.mkState (env.setMainModule source.module.toName) {} options)

structure Elaboration where
  source : Source
  olean : Option String
  deriving FromJson

def elaborate (env : Environment) (request : Elaboration) : IO (List CompileError) := do
  let (input, parserState, commandState) ← request.source.start env
  let state := (← IO.processCommands input parserState commandState).commandState
  if let some olean := request.olean then writeModule state.env olean
  errorsIn state.messages

end ObligationsWorker
