import ObligationsLower.Shapes
import ObligationsLower.Statements

/-! Imports the modules of a request once, and prints their lowered theorems, one JSON array a line. -/

open Lean Meta

namespace ObligationsLower

structure Wanted where
  module : String
  /-- Without names, all its theorems. -/
  names : Option (Array String)
  deriving FromJson

structure Request where
  wanted : Array Wanted
  /-- As `module:name`, those that an earlier run has dealt with. -/
  skipped : Array String
  project : Array String
  /-- Of the project's package, in lower case. -/
  package : String
  vocabulary : Vocabulary
  deriving FromJson

def emit (line : Json) : IO Unit := do
  let out ← IO.getStdout
  out.putStrLn line.compress
  out.flush

def nameSet (names : Array String) : Std.HashSet Name := .ofArray (names.map String.toName)

/-- Leaves out each module that declares a name again, itself or through its imports in the project. -/
partial def compatible (request : Request) : IO (Array Wanted) := do
  let project := nameSet request.project
  let rec visit (module : Name) : StateT (NameSet × NameSet) (OptionT IO) Unit := do
    if !project.contains module || (← get).1.contains module then return
    modify fun (modules, names) => (modules.insert module, names)
    let (data, _) ← readModuleData (← findOLean module)
    data.imports.forM (visit ·.module)
    for info in data.constants do
      if info matches .thmInfo _ && info.name.isInternalDetail then continue
      if (← get).2.contains info.name then failure
      modify fun (modules, names) => (modules, names.insert info.name)
  let mut taken := ({}, {})
  let mut chosen := #[]
  for wanted in request.wanted do
    match ← ((visit wanted.module.toName).run taken).run with
    | some (_, more) => taken := more; chosen := chosen.push wanted
    | none => if chosen.isEmpty then return #[wanted]
  return chosen

/-- A failure leaves the state as it was, so that it costs no other statement its result. -/
def report (tables : Tables) (module : String) (info : ConstantInfo) : StateRefT State MetaM Unit := do
  let before ← get
  let line (variants : Array Json) (blocker reason : Json) :=
    node "statement" #[module, nameJson info.name, .arr variants, blocker, reason, .arr (tables.misshapen.map nameJson)]
  emit (node "start" #[module, nameJson info.name])
  let result ← tryCatchRuntimeEx
    (withCurrHeartbeats do
      match ← (lowerStatement info).run { tables } |>.run with
      | .ok variants => return line variants "" ""
      | .error cause => return line #[] (nameJson cause.name) "")
    fun error => do
      set before
      let message ← error.toMessageData.toString
      return line #[] "" (Json.str (if error.isRuntime then "it is too large" else message))
  (← get).unprinted.forM (emit ·)
  modify ({ · with unprinted := #[], kinds := {} })
  emit result

/-- A module of the project is no library, whatever it is called, unless the project is that library itself. -/
def tablesFor (request : Request) : StateRefT State MetaM Tables := do
  let env ← getEnv
  let (modules, project) := (env.header.moduleNames, nameSet request.project)
  let libraryModules := modules.map fun module =>
    [`Init, `Std, `Lean, `Batteries, `Mathlib].contains module.getRoot
      && (!project.contains module || module.getRoot.toString.toLower == request.package)
  let mut foreignInstances : Std.HashSet Name := {}
  for module in modules, library in libraryModules do
    if library then continue
    let some index := env.getModuleIdx? module | continue
    for entry in instanceExtension.ext.getModuleEntries env index do
      if let .global { globalName? := some name, .. } := entry then foreignInstances := foreignInstances.insert name
  let tables : Tables := { vocabulary := request.vocabulary, libraryModules, foreignInstances }
  let .ok checked ← checkShapes.run { tables } |>.run
    | throwError "the shapes of the libraries' constants cannot be read"
  return checked

def reportAll (request : Request) (chosen : Array Wanted) : StateRefT State MetaM Unit := do
  let env ← getEnv
  let tables ← tablesFor request
  let skipped := Std.HashSet.ofArray request.skipped
  for wanted in chosen do
    let some index := env.getModuleIdx? wanted.module.toName | continue
    let names := wanted.names.map (Std.HashSet.ofArray ·)
    for info in env.header.moduleData[index.toNat]!.constants do
      let name := ((privateToUserName? info.name).getD info.name).toString
      let isWanted ← match names with
        | some names => pure (names.contains name)
        | none => pure (info matches .thmInfo _ && !info.name.isInternalDetail) <&&>
            return (← findDeclarationRangesCore? info.name).isSome
      if isWanted && !skipped.contains s!"{wanted.module}:{name}" then report tables wanted.module info
    emit (node "finished" #[wanted.module])

unsafe def run (file : String) : IO Unit := do
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile file) >>= fromJson?)
  emit (node "ready")
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let chosen ← compatible request
  let env ← importModules (chosen.map ({ module := ·.module.toName })) {} (loadExts := true)
  let options := ({} : Options).set `maxRecDepth (4000 : Nat)
  let context : Core.Context :=
    { fileName := "", fileMap := default, options, maxRecDepth := 4000, maxHeartbeats := 100000 * 1000 }
  -- Only a thread of its own gets the stack that `--tstack` asks for.
  let task ← IO.asTask (prio := .dedicated) (((reportAll request chosen).run' {}).run'.toIO context { env })
  discard <| IO.ofExcept task.get

end ObligationsLower

unsafe def main (arguments : List String) : IO Unit := ObligationsLower.run arguments.head!
