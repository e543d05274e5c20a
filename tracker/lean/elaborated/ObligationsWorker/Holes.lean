import Lean

/-! Finds the holes of a compiled term, each in the context of the binders above it. -/

open Lean Meta

namespace ObligationsWorker.Holes

/-- Structural recursion passes its earlier results along in a hypothesis that nobody wrote. -/
def isBookkeeping (type : Expr) : Bool :=
  type.getAppFn.constName?.any fun | .str _ last => last.startsWith "below" | _ => false

/-- Where a hole was written. One that an error or a metaprogram has left may have no place. -/
def placeOf (hole : Expr) : Option DeclarationLocation := (isLabeledSorry? hole).bind (·.module?)

/-- Calls `visit` with the variables in scope and each `sorry`, without the arguments that it is applied to. -/
partial def forEach {σ : Type} (visit : Array Expr → Expr → StateRefT σ MetaM Unit) (term : Expr)
    (context : Array Expr := #[]) : StateRefT σ MetaM Unit := do
  unless term.hasSorry do return
  Core.checkSystem "holes"
  let under (name : Name) (type body : Expr) (info : BinderInfo) := do
    forEach visit type context
    withLocalDecl name info type.headBeta (kind := if isBookkeeping type.headBeta then .implDetail else .default)
      fun x => forEach visit (body.instantiate1 x) (context.push x)
  match term with
  | .lam name type body info | .forallE name type body info => under name type body info
  | .letE name type value body _ =>
    forEach visit value context
    if ← isProp type then under name type body .default
    else withLetDecl name type value fun x => forEach visit (body.instantiate1 x) (context.push x)
  | .app .. | .const .. =>
    let mut arguments := term.getAppArgs
    if term.isAppOf ``sorryAx then
      -- They are its type, whether an error left it, and a label that holds its place.
      let own := if (isLabeledSorry? term).isSome then 3 else 2
      visit context (term.getBoundedAppFn (arguments.size - own))
      arguments := arguments.extract own arguments.size
    else forEach visit term.getAppFn context
    for argument in arguments do forEach visit argument context
  | .mdata _ inner | .proj _ _ inner => forEach visit inner context
  | _ => pure ()

end ObligationsWorker.Holes
