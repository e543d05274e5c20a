import ObligationsWorker.Elaborate
import ObligationsWorker.Lower

/-! Takes a text that is no part of the project, so that its statements can be lowered without importing anything again. -/

open Lean Meta Elab

namespace ObligationsWorker.Loose

structure Request where
  source : Source
  deriving FromJson

structure Declared where
  name : String
  line : Nat
  isStatement : Bool
  hasHole : Bool
  /-- It rests on nothing but Lean's own axioms. -/
  isProved : Bool
  deriving ToJson

structure Reply where
  errors : List CompileError
  declarations : Array Declared := #[]
  deriving ToJson

def declared (info : ConstantInfo) : MetaM (Option Declared) := do
  let written := (privateToUserName? info.name).getD info.name
  let isWritten := (info matches .thmInfo _ | .axiomInfo _ | .defnInfo _) && !written.isInternalDetail
  unless isWritten && !(← getEnv).isProjectionFn info.name do return none
  let some ranges ← findDeclarationRangesCore? info.name | return none
  let axioms ← collectAxioms info.name
  return some {
    name := written.toString, line := ranges.selectionRange.pos.line, isStatement := ← isProp info.type
    hasHole := axioms.contains ``sorryAx, isProved := ← Lower.hasStandardAxioms info.name }

def adopt (imports : Environment) (loose : IO.Ref (Option Environment)) (progress : IO.Ref (Option Lower.Progress))
    (request : Request) : IO Reply := do
  let some before ← progress.get | throw (.userError "no vocabulary was sent")
  -- As after an import, a local or a scoped instance must not count as the usual one. So the text gets a scope to lose.
  let extensions ← scopedEnvExtensionsRef.get
  let (input, parserState, commandState) ← request.source.start (extensions.foldl (fun env it => it.pushScope env) imports)
  let state := (← IO.processCommands input parserState commandState).commandState
  let errors ← errorsIn state.messages
  unless errors.isEmpty do return { errors }
  let env := state.scopes.foldl (fun env _ => extensions.foldl (fun env it => it.popScope env) env) state.env
  let known := (instanceExtension.getState imports).instanceNames
  let foreignInstances := (instanceExtension.getState env).instanceNames.foldl (init := before.importedInstances)
    fun found name entry => if (known.find? name).any (·.priority == entry.priority) then found else found.insert name
  loose.set env
  progress.set (some { before with tables := { before.tables with foreignInstances }, state := {} })
  let declarations ← Lower.runMeta env ((Lower.constantsOf env env.mainModule).filterMapM declared)
  return { errors, declarations := declarations.qsort (·.line < ·.line) }

end ObligationsWorker.Loose
