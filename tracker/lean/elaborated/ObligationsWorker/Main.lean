import ObligationsWorker.Attempt
import ObligationsWorker.Elaborate
import ObligationsWorker.Inspect
import ObligationsWorker.Loose
import ObligationsWorker.Lower
import ObligationsWorker.Signatures
import ObligationsWorker.Sketch

/-!
The worker: it loads some imports once, and then answers requests about them. `worker.py` is the other side.

A request is a line of JSON whose `job` says what to do. The reply is a line `{"answer": …}` or `{"fault": "…"}`.
The first request is `import`. The worker keeps no time and recovers from nothing: the caller ends it and starts another.
-/

open Lean

namespace ObligationsWorker

/-- What earlier requests have left for later ones. -/
structure Session where
  env : IO.Ref Environment
  /-- The imports with a text that is no part of the project. Statements are looked for here, if there is one. -/
  loose : IO.Ref (Option Environment)
  lowering : IO.Ref (Option Lower.Progress)
  trials : IO.Ref (Array Attempt.Trial)

def answer (session : Session) (request : Json) : IO Json := do
  let run {α β : Type} [FromJson α] [ToJson β] (job : α → IO β) : IO Json := do
    toJson <$> job (← IO.ofExcept (fromJson? request))
  let env ← session.env.get
  let statements := (← session.loose.get).getD env
  match ← IO.ofExcept (request.getObjValAs? String "job") with
  | "import" => run (importHeader session.env)
  | "elaborate" => run (elaborate env)
  | "describe" => run (Signatures.describe env)
  | "theorems" => run (Lower.theoremsOf env)
  | "vocabulary" => session.loose.set none *> run (Lower.learn env session.lowering)
  | "adopt" => run (Loose.adopt env session.loose session.lowering)
  | "lower" => run (Lower.lowerNamed statements session.lowering)
  | "inspect" => run (Inspect.inspect statements session.lowering)
  | "settle" => run (Inspect.settle statements session.lowering)
  | "check" => run (Inspect.check statements session.lowering)
  | "holes" => run (Attempt.findHoles env session.trials)
  | "steps" => run (Sketch.steps env)
  | "index" => run (Attempt.indexLibrary session.trials)
  | "try" => run (Attempt.tryTactic session.trials)
  | job => throw (.userError s!"unknown job {job}")

def serve : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  let session : Session := ⟨← IO.mkRef (← mkEmptyEnvironment), ← IO.mkRef none, ← IO.mkRef none, ← IO.mkRef #[]⟩
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let reply ← try pure ("answer", ← answer session (← IO.ofExcept (Json.parse line)))
      catch error => pure ("fault", Json.str (toString error))
    -- The project's code may have printed a part of a line.
    output.putStrLn ("\n" ++ (Json.mkObj [reply]).compress)
    output.flush

end ObligationsWorker

unsafe def main : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  -- Terms nest deeply, and only a thread of its own gets a stack of the size that was asked for.
  IO.ofExcept (← IO.asTask ObligationsWorker.serve .dedicated).get
