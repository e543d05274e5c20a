import ObligationsWorker.Lower.Context

/-! What lowering must know of programs: code without a definition, generic callbacks, texts, and how a map is made. -/

open Lean Meta

namespace ObligationsWorker.Lower

/-- Whether it is a `partial` definition that runs as it was written. -/
def isPartial (env : Environment) (name : Name) : Bool :=
  (env.find? name) matches some (.opaqueInfo _) && env.contains (Compiler.mkUnsafeRecName name)
    && (Compiler.getImplementedBy? env name).isNone && !isExtern env name

def isToolchainModule (module : Name) : Bool := [`Init, `Std].contains module.getRoot

/-- The toolchain's definition that is linked under the symbol of an opaque constant, and has its type. -/
def linkedDefinition (info : ConstantInfo) : MetaM (Option Name) := do
  let env ← getEnv
  let some symbol := getExternNameFor env `c info.name | return none
  for module in env.header.moduleNames do
    let some index := if isToolchainModule module then env.getModuleIdx? module else none | continue
    let exported := (exportAttr.ext.getModuleEntries env index).filter (·.2.toString == symbol) |>.map (·.1)
    let external := (externAttr.ext.getModuleEntries env index).map (·.1) |>.filter (getExternNameFor env `c · == symbol)
    for name in exported ++ external do
      let some (.defnInfo found) := env.find? name | continue
      if found.levelParams == info.levelParams && (← isDefEq found.type info.type) then return some name
  return none

/--
The constant that holds the code of one whose definition gives no value: a `partial` definition, a
`partial_fixpoint`, or a loop or an opaque function of the toolchain.
Any other `implemented_by` or `extern` is ignored, since it may be wrong.
-/
def codeOf (info : ConstantInfo) : LowerM (Option Name) := do
  let (env, name) := (← getEnv, info.name)
  let code := Compiler.mkUnsafeRecName name
  if isPartial env name || (Elab.PartialFixpoint.eqnInfoExt.find? env name).isSome && env.contains code then
    return some code
  let replacement := (Compiler.getImplementedBy? env name).filter (isPartial env)
  unless replacement.isSome || info matches .opaqueInfo _ do return none
  let some index := env.getModuleIdxFor? name | return none
  unless isToolchainModule env.header.moduleNames[index.toNat]! && (← isLibrary name) do return none
  if let some replacement := replacement then return some (Compiler.mkUnsafeRecName replacement)
  linkedDefinition info

/-- The name under which the user knows a constant that may be the code of another. -/
def writtenName (name : Name) : Name := (Compiler.isUnsafeRecName? name).getD name

/-- A function that takes a type has no value of its own, so it is written out wherever it is used. -/
def isGeneric (type : Expr) : LowerM Bool :=
  pure type.isForall <&&> forallTelescope type fun parameters _ =>
    parameters.anyM fun parameter => return (← kindOf parameter) == .static

/-- A function type with `True` for each proposition that it takes a proof of, since the result cannot depend on that. -/
partial def withoutConditions (type : Expr) : MetaM Expr := do
  let .forallE name domain range info := type | return type
  if !range.hasLooseBVars && (← isProp domain) then
    return .forallE name (mkConst ``True) (← withoutConditions range) info
  withLocalDecl name info domain fun bound => do mkForallFVars #[bound] (← withoutConditions (range.instantiate1 bound))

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
