import Lean.Replay
import Lean.Util.Path

/-!
Has the kernel check the declarations of compiled modules again, where `leanchecker` is missing or cannot:

    lean --run Replay.lean MODULE...

Like `leanchecker`, it stops at the first module that is rejected, and names it.
-/

open Lean

/-- Toolchains before the module system have one part and no `readModuleDataParts`. -/
macro "read_parts% " files:term:max : term => do
  if ← Macro.hasDecl `Lean.readModuleDataParts then `($(mkIdent `Lean.readModuleDataParts) $files)
  else `(Array.mapM $(mkIdent `Lean.readModuleData) $files)

/--
Before Lean 4.29, `native_decide` has the kernel run compiled code, which a replay does not have. Such a theorem
rests on an axiom that trusts the compiler, and its status says so. Here only its statement is checked.
-/
def withoutNativeProof (imports : Environment) : ConstantInfo → ConstantInfo
  | .thmInfo info =>
    -- A definition with such a name would leave no mark on the status.
    let native := [`Lean.ofReduceBool, `Lean.ofReduceNat].filter fun name =>
      imports.find? name matches some (.axiomInfo _)
    if info.value.getUsedConstants.any native.contains then
      .axiomInfo { info.toConstantVal with isUnsafe := false }
    else .thmInfo info
  | other => other

unsafe def replayModule (module : Name) : IO Unit := do
  let olean ← findOLean module
  let files ← (#[olean] ++ #["server", "private"].map olean.addExtension).filterM (·.pathExists)
  -- Only the last part has the proofs.
  let some (data, _) := (← read_parts% files).back? | throw (.userError s!"{olean} is empty")
  let imports ← importModules data.imports {}
  let constants := (data.constNames.zip data.constants).foldl (init := {}) fun known (name, info) =>
    known.insert name (withoutNativeProof imports info)
  let replayed ← imports.replay constants
  replayed.freeRegions

unsafe def main (modules : List String) : IO UInt32 := do
  initSearchPath (← findSysroot)
  for module in modules do
    try replayModule module.toName
    catch error =>
      IO.println s!"found a problem in {module} {error}"
      return 1
  return 0
