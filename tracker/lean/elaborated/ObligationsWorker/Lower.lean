import ObligationsWorker.Lower.Shapes
import ObligationsWorker.Lower.Statements

/-! Turns theorems into the data that `records.py` describes. Statements share the definitions that they reach. -/

open Lean Meta

namespace ObligationsWorker.Lower

/-- What is kept from one statement to the next. -/
structure Progress where
  tables : Tables
  state : State := {}
  /-- The foreign instances among the imports alone. -/
  importedInstances : Std.HashSet Name := tables.foreignInstances

def runMeta (env : Environment) (action : MetaM α) : IO α := do
  let options := ({} : Options).set `maxRecDepth (4000 : Nat)
  let context : Core.Context := {
    fileName := "", fileMap := default, options, maxRecDepth := 4000
    maxHeartbeats := 100000 * 1000, initHeartbeats := ← IO.getNumHeartbeats }
  return (← action.run'.toIO context { env }).1

/-- Of an imported module, or of the one that the worker has elaborated. -/
def constantsOf (env : Environment) (module : Name) : Array ConstantInfo :=
  if module == env.mainModule then env.toKernelEnv.constants.map₂.toArray.map (·.2)
  else (env.getModuleIdx? module).map (env.header.moduleData[·.toNat]!.constants) |>.getD #[]

def userName (info : ConstantInfo) : String := ((privateToUserName? info.name).getD info.name).toString

structure Listing where
  module : Name
  deriving FromJson

/-- Those that someone wrote, and Lean did not make up. -/
def theoremsOf (env : Environment) (request : Listing) : IO (Array String) := runMeta env do
  let theorems := (constantsOf env request.module).filter fun info => info matches .thmInfo _ && !info.name.isInternalDetail
  return (← theorems.filterM fun info => return (← findDeclarationRangesCore? info.name).isSome).map userName

structure Lesson where
  vocabulary : Vocabulary
  /-- The modules of the project. -/
  project : Array Name
  /-- The name of the project's package. -/
  package : String
  deriving FromJson

/--
Gives the constants that do not have the shapes of the vocabulary.
A module of the project is no library, whatever it is called, unless the project is that library itself.
-/
def learn (env : Environment) (progress : IO.Ref (Option Progress)) (request : Lesson) : IO (Array Json) := do
  let (modules, project) := (env.header.moduleNames, Std.HashSet.ofArray request.project)
  let libraryModules := modules.map fun module =>
    [`Init, `Std, `Lean, `Batteries, `Mathlib].contains module.getRoot
      && (!project.contains module || module.getRoot.toString.toLower == request.package.toLower)
  let mut foreignInstances : Std.HashSet Name := {}
  for module in modules, library in libraryModules do
    if library then continue
    let some index := env.getModuleIdx? module | continue
    for entry in instanceExtension.ext.getModuleEntries env index do
      if let .global { globalName? := some name, .. } := entry then foreignInstances := foreignInstances.insert name
  let unchecked : Tables := { vocabulary := request.vocabulary, libraryModules, foreignInstances }
  let .ok tables ← runMeta env ((checkShapes.run { tables := unchecked }).run.run' {})
    | throw (.userError "the shapes of the libraries' constants cannot be read")
  progress.set (some { tables })
  return tables.misshapen.map nameJson

structure Wanted where
  module : Name
  name : String
  deriving FromJson

def findWanted (env : Environment) (wanted : Wanted) : Option ConstantInfo :=
  (constantsOf env wanted.module).find? (userName · == wanted.name)

structure Reply where
  variants : Array Json := #[]
  blocker : Json := ""
  reason : String := ""
  /-- Those that no earlier reply has held. -/
  definitions : Array Json := #[]
  deriving ToJson

/-- A failure leaves the state as it was, so that it costs no other statement its result. -/
def lowerInfo (env : Environment) (progress : IO.Ref (Option Progress)) (info : ConstantInfo)
    (emptyType : Option Json := none) : IO Reply := do
  let some before@{ tables, state, .. } ← progress.get | throw (.userError "no vocabulary was sent")
  runMeta env <| tryCatchRuntimeEx
    (do
      let (result, state) ← ((lowerStatement info emptyType).run { tables }).run.run state
      progress.set (some { before with state := { state with unsent := #[], kinds := {} } })
      match result with
      | .ok variants => return { variants, definitions := state.unsent }
      | .error cause => return { blocker := nameJson cause.name, definitions := state.unsent })
    fun error => do
      if error.toMessageData.hasTag (· == `refusal) then return { reason := ← error.toMessageData.toString }
      return { reason := if error.isRuntime then "it is too large" else "it has a form that cannot be evaluated" }

def lowerNamed (env : Environment) (progress : IO.Ref (Option Progress)) (request : Wanted) : IO Reply := do
  let some info := findWanted env request | return { reason := "the compiled module does not hold it" }
  lowerInfo env progress info

end ObligationsWorker.Lower
