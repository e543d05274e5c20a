import ObligationsWorker.Holes
import ObligationsWorker.Lower

/-!
Lists the steps that a sketch leaves open, and finds those that only say the task again.

A step is a new lemma, or the goal at a hole together with its context. It *restates* a theorem if each of the
two follows from the other by mere rearranging. Lemmas that are stronger, weaker or more general do not.
-/

open Lean Meta Elab

namespace ObligationsWorker.Sketch

/-- A constant is given as its module and its name. -/
structure Request where
  /-- The constants whose holes are steps. -/
  withHoles : Array (String × String)
  /-- The constants whose statements are steps. -/
  lemmas : Array (String × String)
  /-- The theorems that no step may restate. -/
  compared : Array (String × String)
  deriving FromJson

structure Step where
  constant : String × String
  /-- Of a hole. It is 0 for a lemma, and for a hole that is no written `sorry`. -/
  line : Nat := 0
  /-- `lemma`, `proof`, `data`, `statement` for a hole in a type, or `hidden` for one that an error has left. -/
  kind : String
  /-- Equal for the same goal in the same context. -/
  hash : String
  restates : Option String := none
  deriving ToJson

structure Hole where
  line : Nat
  kind : String
  /-- With a binder for all that is in its context. -/
  goal : Expr

def collectHoles (term : Expr) : StateRefT (Array Hole) MetaM Unit :=
  Holes.forEach (term := term) fun context hole => do
    let (place, type) := (Holes.placeOf hole, (← inferType hole).headBeta)
    let isWritten := place.isSome && hole.getAppArgs[1]?.any (·.isConstOf ``Bool.false)
    let isProof ← isProp type
    let kind := if !isWritten then "hidden" else if isProof then "proof" else "data"
    let goal ← mkForallFVars context type
    modify (·.push { line := (place.map (·.range.pos.line)).getD 0, kind, goal })

/--
Every way ends by applying what is given, and only its side conditions get a decision procedure. Otherwise any
two easy statements would be the same.
-/
def rearranging : MetaM (TSyntax `tactic) := do
  let side ← `(tactic| first | assumption | trivial | infer_instance | omega | exact Classical.ofNonempty)
  let applying ← `(tactic| first | (apply given <;> $side) | (symm; apply given <;> $side))
  `(tactic| (
    intro given
    try simp only [and_true, true_and, and_self, or_false, false_or, or_self, iff_true, true_iff, true_implies,
      imp_false, Classical.not_not, Nat.not_le, Nat.not_lt, ge_iff_le, gt_iff_lt, not_exists, not_and, and_imp,
      forall_exists_index, exists_prop, exists_const, eq_iff_iff, decide_eq_true_eq] at given ⊢
    all_goals first
      | exact given
      | (intros; $applying)
      | (intros; subst_vars; $applying)
      | (intros; false_or_by_contra; $applying)
      | (intros; false_or_by_contra; refine absurd ?_ ‹¬ _›; $applying)))

def follows (claim given : Expr) : MetaM Bool := withoutModifyingState <| withCurrHeartbeats do
  withTheReader Core.Context ({ · with maxHeartbeats := 5000 * 1000 }) <| tryCatchRuntimeEx
    (do
      let universes := (collectLevelParams {} given).params.toList
      let given := given.instantiateLevelParams universes (← mkFreshLevelMVars universes.length)
      let goal ← mkFreshExprSyntheticOpaqueMVar (← mkArrow given claim)
      let tactic ← rearranging
      let left ← (Term.withoutErrToSorry <| Tactic.run goal.mvarId! <| Tactic.withoutRecover <| Tactic.evalTactic tactic).run'
      return left.isEmpty && !(← instantiateMVars goal).hasSyntheticSorry)
    fun _ => pure false

def steps (env : Environment) (request : Request) : IO (Array Step) := Lower.runMeta env do
  let find (wanted : Array (String × String)) := wanted.flatMapM fun (module, name) => do
    let found := (Lower.constantsOf env module.toName).filter (Lower.userName · == name)
    if found.isEmpty then throwError "{module} does not hold {name}"
    return found.map ((module, name), ·)
  let compared ← find request.compared
  let step (constant : String × String) (hole : Hole) : MetaM Step := do
    let restated ← compared.findM? fun (_, other) => pure (hole.kind == "proof" || hole.kind == "lemma") <&&>
      (pure (hole.goal == other.type) <||> (follows other.type hole.goal <&&> follows hole.goal other.type))
    return { constant, line := hole.line, kind := hole.kind, hash := toString (hash hole.goal), restates := restated.map (·.1.2) }
  let mut found ← (← find request.lemmas).mapM fun (constant, info) => step constant { line := 0, kind := "lemma", goal := info.type }
  for (constant, info) in ← find request.withHoles do
    let holesOf (term : Expr) := withCurrHeartbeats <| (·.2) <$> (collectHoles term).run #[]
    let inStatement := (← holesOf info.type).map ({ · with kind := "statement" })
    let inBody ← ((info.value? (allowOpaque := true)).map holesOf).getD (pure #[])
    found := found ++ (← (inStatement ++ inBody).mapM (step constant))
  return found

end ObligationsWorker.Sketch
