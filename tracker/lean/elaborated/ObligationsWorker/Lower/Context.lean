import Lean

/-!
What lowering knows about constants, types and instances.

A term is a *value*, which Python computes; *erased*, like a proof; or *static*, like a type or an instance.
The instances of a few classes are values too. A definition is lowered once for each choice of its static arguments.
-/

open Lean Meta

namespace ObligationsWorker.Lower

inductive Kind | value | erased | static
  deriving BEq, Inhabited

/-- What has no value here. `settled` keeps the name while the failure passes through the project's definitions. -/
structure Blocked where
  name : Name
  settled := true
  /-- The outermost definition that it has come out of. -/
  source := name

/-- A text that is no name, such as a mistyped meaning, then matches no constant and stops nothing. -/
scoped instance (priority := high) : FromJson Name := ⟨fun json => String.toName <$> json.getStr?⟩

/-- All that is known here of the theories. `tracker/witness/derived/evaluate/theory.py` explains the fields. -/
structure Vocabulary where
  primitives : Array (String × String)
  primitiveShapes : Array (Name × Array String)
  typeShapes : Array (Name × Array String)
  layouts : Array Name
  typesWithInstances : Array Name
  functionTypes : Array Name
  sealed : Array Name
  unreachable : Array Name
  followed : Array Name
  premiseClasses : List (Name × Name)
  rephrasings : List (Name × Name)
  valueClasses : Array Name
  builders : List (Name × Name)
  candidates : List (List Json)
  preferred : List (Name × List (List Json))
  reals : Name
  meanings : Array Name
  realClasses : Array Name
  deriving FromJson

structure Tables where
  vocabulary : Vocabulary
  /-- For each imported module, whether it belongs to one of the libraries that Python knows. -/
  libraryModules : Array Bool
  /-- The constants that a module outside those libraries has made instances. -/
  foreignInstances : Std.HashSet Name
  /-- The types that Python represents in a way of its own, so that they are never unfolded. -/
  types : Std.HashSet Name := {}
  /-- A constant, alone or followed by its types, and what Python wants to be given of its arguments. -/
  primitives : Std.HashMap String String := .ofList vocabulary.primitives.toList
  primitiveNames : Std.HashSet Name := .ofArray (vocabulary.primitiveShapes.map (·.1))
  /-- The types and primitives that the libraries have in another shape than Python expects. -/
  misshapen : Array Name := #[]

structure Context where
  tables : Tables
  /-- The variables that have a value, in the order of Python's environment. -/
  scope : Array FVarId := #[]
  /-- How many definitions are being lowered around this term. -/
  depth := 0
  /-- Which of the vocabulary's orders of candidates is being tried. -/
  order := 0
  /-- The inductive types that are being described around this one. -/
  describing : List Expr := []
  /-- The project's definition that this term is written in. It is anonymous in a statement, and none in a library. -/
  owner : Option Name := some .anonymous

structure State where
  definitions : Std.HashMap Expr (Nat × Option Blocked) := {}
  unsent : Array Json := #[]
  kinds : Std.HashMap Expr Kind := {}
  instances : Std.HashMap Expr (Option Expr) := {}
  standard : Std.HashMap Expr Bool := {}
  /-- The terms of the current statement or definition so far. -/
  size := 0

abbrev LowerM := ReaderT Context <| ExceptT Blocked <| StateRefT State MetaM

def getVocabulary : LowerM Vocabulary := return (← read).tables.vocabulary

def blocked (name : Name) (settled := true) : LowerM α := throwThe Blocked { name, settled }

/-- Ends the lowering of a statement with words that are meant for the user, as no other exception's are. -/
def refuse (reason : String) : LowerM α := throwError MessageData.tagged `refusal reason

def orElse (attempt : LowerM α) (handler : Blocked → LowerM α) : LowerM α := tryCatchThe Blocked attempt handler

def node (tag : String) (parts : Array Json := #[]) : Json := .arr (#[.str tag] ++ parts)

def nameJson (name : Name) : Json := .str ((privateToUserName? name).getD name).toString

def withSlots (variables : Array Expr) (inner : LowerM α) : LowerM α :=
  withReader (fun context => { context with scope := context.scope ++ variables.map (·.fvarId!) }) inner

/-- Python knows only the libraries' names. A project may have a namesake of any of them. -/
def isLibrary (name : Name) : LowerM Bool := do
  let some index := (← getEnv).getModuleIdxFor? name | return false
  return (← read).tables.libraryModules[index.toNat]!

def hasStandardAxioms (name : Name) : CoreM Bool :=
  return (← collectAxioms name).all [``propext, ``Classical.choice, ``Quot.sound].contains

/-- An instance or a proof that rests on `sorry` or on an axiom of the project may claim what is false. -/
def isSound (found : Expr) : LowerM Bool :=
  found.getUsedConstants.allM fun name => isLibrary name <||> hasStandardAxioms name

def arity (type : Expr) : Nat := type.getForallBinderNames.length

def kindOfType (type : Expr) : LowerM Kind := do
  if let some kind := (← get).kinds[type]? then return kind
  let classify : LowerM Kind := do
    if ← isProp type then return .erased
    forallTelescopeReducing type (whnfType := true) fun _ result => do
      if let .sort level := result then
        return if level.normalize.isZero then .value else .static
      if result.isAppOf ``Decidable then return .erased
      let some className ← isClass? type | return .value
      return if (← getVocabulary).valueClasses.contains className && (← isLibrary className) then .value else .static
  let kind ← classify
  modify fun state => { state with kinds := state.kinds.insert type kind }
  return kind

def kindOf (term : Expr) : LowerM Kind := do kindOfType (← inferType term)

def valuesAmong (terms : Array Expr) : LowerM (Array Expr) := terms.filterM fun it => return (← kindOf it) == .value

def typesAmong (terms : Array Expr) : LowerM (Array Expr) :=
  terms.filterM fun term => return (← kindOf term) == .static && (← isType term)

/-- Whether the fields of the type say nothing that Python could compute with. -/
def isSealed (name : Name) : LowerM Bool := do pure ((← getVocabulary).sealed.contains name) <&&> isLibrary name

/-- Unfolds synonyms, down to a known or an inductive type. -/
partial def unfoldType (type : Expr) : LowerM Expr := do
  let type ← whnfCore type
  let .const name _ := type.getAppFn | return type
  if (← read).tables.types.contains name || (← isSealed name) then return type
  match ← withTransparency .all (unfoldDefinition? type) with
  | some unfolded => unfoldType unfolded
  | none => return type

/--
The name by which Python may recognise an unfolded type, which is anonymous for a mere namesake.
A type variable that is left stands for the real numbers.
-/
def typeName (type : Expr) : LowerM Name := do
  if type.isFVar then return (← getVocabulary).reals
  let .const name _ := type.getAppFn | return .anonymous
  return if (← isLibrary name) && !(← read).tables.misshapen.contains name then name else .anonymous

def findInstance (type : Expr) : LowerM (Option Expr) := do
  if let some known := (← get).instances[type]? then return known
  let found ← (try synthInstance? type catch _ => pure none : MetaM _)
  unless found.any (·.hasFVar) do modify fun state => { state with instances := state.instances.insert type found }
  return found

/-- Whether the instance is a field of a variable, which only a class of real numbers leaves behind. -/
partial def isAssumed (term : Expr) : MetaM Bool := do
  match (← whnf term).getAppFn with
  | .proj _ _ parent => isAssumed parent
  | head => return head.isFVar

/-- Whether the instances among the arguments are the libraries' own for these types, up to unfolding. -/
def hasStandardInstances (head : Expr) (arguments : Array Expr) : LowerM Bool := do
  let kinds ← arguments.mapM kindOf
  let count := kinds.size - (kinds.reverse.takeWhile (· != .static)).size
  let given := mkAppN head (arguments.extract 0 count)
  if let some known := (← get).standard[given]? then return known
  let check : LowerM Bool := do
    let foreign := (← read).tables.foreignInstances
    let mut standard := head
    for argument in arguments.extract 0 count, kind in kinds do
      if kind != .static then standard := standard.app argument
      else if ← isType argument then standard := standard.app (← unfoldType argument)
      else if ← isAssumed argument then return true
      else
        let some found ← findInstance (← whnf (← inferType standard)).bindingDomain! | return false
        let used := found.getUsedConstants
        let isAbbreviation (name : Name) : LowerM Bool := isReducible name <&&> do isTypeFormerType (← getConstInfo name).type
        unless (← used.allM fun name => isLibrary name <||> isAbbreviation name) && !used.any foreign.contains do return false
        standard := standard.app found
    isDefEq given standard
  let answer ← check
  modify fun state => { state with standard := state.standard.insert given answer }
  return answer

/-- The words by which a key may name the type, the most telling first: `Matrix(Real)`, `Matrix` and `_`. -/
def keyWords (type : Expr) : LowerM (Array String) := do
  let type ← unfoldType type
  if type.isForall then return #["Function", "_"]
  let word := toString (← typeName type)
  let some entry := (← typesAmong type.getAppArgs).back? | return #[word, "_"]
  return #[s!"{word}({← typeName (← unfoldType entry)})", word, "_"]

/-- The key under which Python computes this application. -/
def primitiveKey? (head : Expr) (arguments types : Array Expr) : LowerM (Option String) := do
  let (primitives, name) := ((← read).tables.primitives, head.constName!.toString)
  if primitives.contains name then return name
  let mut keys := #[name]
  for type in types do
    let words ← keyWords type
    keys := keys.flatMap fun key => words.map (s!"{key} {·}")
  let some key := keys.find? primitives.contains | return none
  return if ← hasStandardInstances head arguments then key else none

/-- The function that a constant is by the library's theorem that the vocabulary names for it, if that fits. -/
def rephrased (name : Name) (levels : List Level) : LowerM (Option Expr) := do
  let some equation := (← getVocabulary).rephrasings.lookup name | return none
  unless (← isLibrary name) && (← isLibrary equation) do return none
  forallTelescopeReducing (← inferType (.const name levels)) fun parameters _ => withNewMCtxDepth do
    let (unknowns, _, statement) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels equation))
    let some (left, right) := statement.iff? <|> statement.eq?.map (·.2) | return none
    unless ← isDefEq left (mkAppN (.const name levels) parameters) do return none
    if (← unknowns.mapM instantiateMVars).any (·.hasMVar) then return none
    mkLambdaFVars parameters (← instantiateMVars right)

/-- The body of a recursive definition as it was written, and the universes that it is stated for. -/
def recursiveBody? (env : Environment) (name : Name) : Option (Expr × List Name) :=
  (Elab.Structural.eqnInfoExt.find? env name).map (fun info => (info.value, info.levelParams)) <|>
    (Elab.WF.eqnInfoExt.find? env name).map fun info => (info.value, info.levelParams)

/-- The body of a definition as it was written, with its recursive calls, and whether it has any. -/
def bodyOf (name : Name) (levels : List Level) : LowerM (Option (Expr × Bool)) := do
  if let some body ← rephrased name levels then return some (body, false)
  let env ← getEnv
  if let some (body, universes) := recursiveBody? env name then
    return some (body.instantiateLevelParams universes levels, true)
  let some (.defnInfo info) := env.find? name | return none
  -- Mathlib's `irreducible_def` hides the body in an opaque constant, and states it as a theorem.
  if info.value.getUsedConstants.any (·.eraseMacroScopes matches .str _ "wrapped") then
    if let some (.thmInfo equation) := env.find? (name.appendAfter "_def") then
      unless ← isSound (.const equation.name levels) do return none
      let type := equation.type.instantiateLevelParams equation.levelParams levels
      return ← forallTelescope type fun variables statement => do
        let some (_, left, right) := statement.eq? | return none
        unless left == mkAppN (.const name levels) variables do return none
        return some (← mkLambdaFVars variables right, false)
  return some (info.value.instantiateLevelParams info.levelParams levels, false)

/-- For each field of a constructor, whether it has a value. -/
def valueFields (constructor : ConstructorVal) : LowerM (Array Bool) :=
  forallTelescopeReducing constructor.type fun variables _ =>
    (variables.extract constructor.numParams).mapM fun it => return (← kindOf it) != .erased

/--
For each field that has a value, whether the recursor recurses into it.
That is read off the constructor itself, since the head of a `List (List α)` is a list too.
-/
def recursiveFields (constructor : ConstructorVal) : LowerM (Array Bool) :=
  forallTelescopeReducing constructor.type fun variables _ => do
    let fields := (variables.extract constructor.numParams).zip (← valueFields constructor) |>.filter (·.2)
    fields.mapM fun (field, _) => return (← whnf (← inferType field)).isAppOf constructor.induct

/-- How Python holds a value of the type: in its own way, as its one field, or as a tuple with a tag. -/
def layoutOf (name : Name) : LowerM Json := do
  if (← getVocabulary).layouts.contains name && (← read).tables.types.contains name then return nameJson name
  if ← isSealed name then blocked name
  let info ← getConstInfoInduct name
  if let [constructor] := info.ctors then
    if !info.isRec && (← valueFields (← getConstInfoCtor constructor)).count true == 1 then return "wrapper"
  return "tagged"

/-- The free variables of a term and of their types, in the order of the context. -/
def variablesOf (term : Expr) : MetaM (Array Expr) := do
  let found ← (collectFVars {} term).addDependencies
  sortFVarIds found.fvarIds <&> (·.map .fvar)

end ObligationsWorker.Lower
