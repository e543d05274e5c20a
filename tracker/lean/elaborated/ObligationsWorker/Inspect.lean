import ObligationsWorker.Elaborate
import ObligationsWorker.Inspect.Consequences
import ObligationsWorker.Inspect.Junk
import ObligationsWorker.Inspect.Misread
import ObligationsWorker.Inspect.StandIns
import ObligationsWorker.Inspect.Steps
import ObligationsWorker.Inspect.Stray
import ObligationsWorker.Inspect.Vacuous
import ObligationsWorker.Lower

/-! The requests about statements that may say nothing, or not what was meant. `inspecting.py` is the other side. -/

open Lean Meta Elab

namespace ObligationsWorker.Inspect

/-- A check that fails or takes too long finds nothing, and costs no other its result. -/
def each (checks : List (InspectM (Array α))) : InspectM (Array α) :=
  checks.toArray.flatMapM (bounded 20000 #[] ·)

/-- The same on every call, so that a later request can name one by its position. -/
def probes (steps : Bool) : InspectM (Array Probe) := do
  if steps then return ← stepProbes
  unless ← isProp (← getStatement) do return #[]
  each ([constancyProbes, standInProbes] ++ if (← read).isOpen then [swappedQuantifiers, agreementOfAnswers] else [])

structure Target extends Lower.Wanted where
  /-- Whether it is about the goals at its holes, and not about the statement. -/
  steps : Bool
  /-- Whether to take a proved statement as an open one, so that it tests the checks. -/
  asOpen : Bool
  deriving FromJson

def inspecting (env : Environment) (progress : IO.Ref (Option Lower.Progress)) (target : Target)
    (action : InspectM α) : IO α := do
  let some { tables, .. } ← progress.get | throw (.userError "no vocabulary was sent")
  let some info := Lower.findWanted env target.toWanted | throw (.userError "the compiled module does not hold it")
  let isOwn (name : Name) := (env.getModuleIdxFor? name).all (!tables.libraryModules[·.toNat]!)
  let isOpen := target.asOpen || (info.value? (allowOpaque := true)).all (·.hasSorry)
  Lower.runMeta env (action { info, isOwn, isOpen })

structure Inspection where
  target : Target
  /-- The type to try for type variables, as the vocabulary writes its candidates. -/
  emptyType : Json
  deriving FromJson

def inspect (env : Environment) (progress : IO.Ref (Option Lower.Progress)) (request : Inspection) : IO Json := do
  let target := request.target
  let subject ← inspecting env progress target read
  let isStatement := !target.steps && (← Lower.runMeta env (isProp subject.info.type))
  let ofStatement {α : Type} (checks : List (InspectM (Array α))) : IO (Array α) :=
    if isStatement then inspecting env progress target (each checks) else pure #[]
  let lowered (probe : Probe) (emptyType : Option Json := none) : IO Json := do
    let levelParams := (collectLevelParams {} probe.statement).params.toList
    let levelParams := if emptyType.isSome then subject.info.levelParams else levelParams
    let info := ConstantInfo.axiomInfo { name := .anonymous, levelParams, type := probe.statement, isUnsafe := false }
    let reply ← if probe.kind == "whole" then pure {} else Lower.lowerInfo env progress info emptyType
    return Json.arr #[probe.kind, probe.about, probe.label, probe.line, toJson reply]
  let chosen ← inspecting env progress target (probes target.steps)
  let mut found ← chosen.mapM (lowered ·)
  let hasTypeVariable := (subject.info.type.find? fun part => part.isForall && part.bindingDomain!.isSort).isSome
  if isStatement && subject.isOpen && hasTypeVariable then
    found := found.push (← lowered { kind := "empty", statement := subject.info.type } request.emptyType)
  let definitions : InspectM (Array (String × Bool)) := do
    let terms := #[subject.info.type] ++ if target.steps then chosen.map (·.statement) else #[]
    return (← terms.flatMapM ownDefinitions).toList.eraseDups.toArray.map fun name => (shownName name, isPrivateName name)
  return Json.mkObj [
    ("findings", toJson (← ofStatement [trivialities, strayVariables, mistypedNumbers, misreadNotions, placeholders]).toList.eraseDups),
    ("variables", toJson (← ofStatement [variableNames])),
    ("definitions", toJson (← inspecting env progress target (each [definitions]))),
    ("probes", .arr found)]

/-- The statement of the probe at that position, or without one the target's own. -/
def chosenProbe (target : Target) (position : Option Nat) : InspectM Probe := do
  let some position := position | return { kind := "", statement := ← getStatement }
  let some probe := (← probes target.steps)[position]? | throwError "there is no such probe"
  return probe

structure Question where
  target : Target
  /-- One that says that a definition is constant. Without it, the question is whether the statement is vacuous. -/
  probe : Option Nat
  /-- Whether a search has given a reason to think so. -/
  isLikely : Bool
  deriving FromJson

def settle (env : Environment) (progress : IO.Ref (Option Lower.Progress)) (request : Question) : IO (Option Finding) :=
  inspecting env progress request.target <| bounded 50000 none do
    if request.probe.isSome then constancy (← chosenProbe request.target request.probe)
    else contradiction (request.isLikely || (← read).isOpen)

structure Check where
  target : Target
  probe : Option Nat
  /-- The name by which the text speaks of the statement. -/
  claim : String
  text : String
  /-- The theorem of the text that must rest on Lean's own axioms alone. -/
  proof : String
  deriving FromJson

/-- Whether a text about a statement that need not have a name, such as the goal at a hole, has no fault. -/
def check (env : Environment) (progress : IO.Ref (Option Lower.Progress)) (request : Check) : IO Bool := do
  let env ← inspecting env progress request.target do
    let type := (← chosenProbe request.target request.probe).statement
    let own := (← read).info.levelParams
    let levelParams := if request.probe.isNone then own else (collectLevelParams {} type).params.toList
    addDecl (.axiomDecl { name := request.claim.toName, levelParams, type, isUnsafe := false })
    getEnv
  let state := (← IO.processCommands (Parser.mkInputContext request.text "") {} (Command.mkState env)).commandState
  if state.messages.hasErrors || !state.env.contains request.proof.toName then return false
  Lower.runMeta state.env (Lower.hasStandardAxioms request.proof.toName)

end ObligationsWorker.Inspect
