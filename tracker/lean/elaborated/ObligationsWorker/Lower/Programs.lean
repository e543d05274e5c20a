import ObligationsWorker.Lower.Context

/-! What lowering must know of programs: code without a definition, generic callbacks, texts, and how a map is made. -/

open Lean Meta

namespace ObligationsWorker.Lower

/-- Whether it is a `partial` definition that runs as it was written. -/
def isPartial (env : Environment) (name : Name) : Bool :=
  (env.find? name) matches some (.opaqueInfo _) && env.contains (Compiler.mkUnsafeRecName name)
    && (Compiler.getImplementedBy? env name).isNone && !isExtern env name

/--
The constant that holds the code of one whose definition gives no value: a `partial` definition, a
`partial_fixpoint`, or a loop of the toolchain. Any other `implemented_by` is ignored, since it may be wrong.
-/
def codeOf (name : Name) : LowerM (Option Name) := do
  let env ← getEnv
  let code := Compiler.mkUnsafeRecName name
  if isPartial env name || (Elab.PartialFixpoint.eqnInfoExt.find? env name).isSome && env.contains code then
    return some code
  let some replacement := Compiler.getImplementedBy? env name | return none
  let isToolchain := (env.getModuleIdxFor? name).any fun index =>
    [`Init, `Std].contains env.header.moduleNames[index.toNat]!.getRoot
  if isToolchain && isPartial env replacement && (← isLibrary name) then
    return some (Compiler.mkUnsafeRecName replacement)
  return none

/-- The name under which the user knows a constant that may be the code of another. -/
def writtenName (name : Name) : Name := (Compiler.isUnsafeRecName? name).getD name

/-- A function that takes a type has no value of its own, so it is written out wherever it is used. -/
def isGeneric (type : Expr) : LowerM Bool :=
  pure type.isForall <&&> forallTelescope type fun parameters _ =>
    parameters.anyM fun parameter => return (← kindOf parameter) == .static

/-- The type of the kernel's string literals. -/
def textType : Expr := (Literal.strVal "").type

/-- Whether the proposition is a class without variables, of which the libraries have an instance. -/
def isLibraryLaw (proposition : Expr) : LowerM Bool := do
  if proposition.hasFVar || (← isClass? proposition).isNone then return false
  let some found ← withLCtx {} #[] (findInstance proposition) | return false
  found.getUsedConstants.allM isLibrary

/--
The builder that the vocabulary has for the type, as a function of the one argument that the type leaves open.
It comes with Lean's text for it, in which `{}` stands for that argument.
-/
def builderOf (name : Name) (type : Expr) : LowerM (Option (String × Expr)) := do
  let some builder := (← getVocabulary).builders.lookup name | return none
  unless ← isLibrary builder do return none
  let head ← mkConstWithFreshMVarLevels builder
  let (arguments, infos, result) ← forallMetaTelescope (← inferType head)
  unless ← isDefEq result type do return none
  let mut (words, remaining) := (#[builder.toString], #[])
  for argument in arguments, info in infos do
    let isOpen := !(← argument.mvarId!.isAssigned)
    if info.isExplicit then words := words.push (if isOpen then "{}" else "_")
    if isOpen && info.isInstImplicit then
      let some found ← findInstance (← instantiateMVars (← inferType argument)) | return none
      argument.mvarId!.assign found
    else if isOpen then remaining := remaining.push argument
  let #[seed] := remaining | return none
  withLocalDeclD `x (← instantiateMVars (← inferType seed)) fun given => do
    let call ← instantiateMVars (mkAppN head (arguments.map fun argument => if argument == seed then given else argument))
    if call.hasMVar then return none
    return some (" ".intercalate words.toList, ← mkLambdaFVars #[given] call)

end ObligationsWorker.Lower
