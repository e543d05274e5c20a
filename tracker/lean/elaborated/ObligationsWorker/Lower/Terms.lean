import ObligationsWorker.Lower.Choices
import ObligationsWorker.Lower.Families
import ObligationsWorker.Lower.Programs

/-! From terms and types to the data that `tracker/lean/elaborated/records.py` describes. -/

open Lean Meta

namespace ObligationsWorker.Lower

def maxSize := 20000
def maxDepth := 80

def erased := node "erased"

def operation (name : String) (arguments : Array Json) : Json := node "primitive" (#[.str name] ++ arguments)

def withOwner (owner : Option Name) (inner : LowerM α) : LowerM α := withReader ({ · with owner }) inner

/-- In the project's own code, a part without a value costs only the cases that reach it. -/
def leniently (attempt : LowerM Json) : LowerM Json := do
  let some owner := (← read).owner | attempt
  orElse attempt fun cause =>
    return node "blocked" #[nameJson (if cause.settled || owner.isAnonymous then cause.name else owner)]

/--
The variables that an application depends on through the proofs among its arguments.
Without them, `x = ⟨n, h⟩` would seem to define `x` even where `h` rests on `x` being of its type.
-/
def slotsBehindProofs (term : Expr) : LowerM (Array Nat) := do
  let proofs ← term.getAppArgs.filterM fun argument => pure argument.hasFVar <&&> isProof argument
  if proofs.isEmpty || (← isProp term) then return #[]
  let scope := (← read).scope
  let mentioned ← valuesAmong (← proofs.flatMapM (variablesOf ·))
  return mentioned.toList.eraseDups.toArray.filterMap (scope.idxOf? ·.fvarId!)

mutual

partial def lower (term : Expr) : LowerM Json := Core.withIncRecDepth do
  checkSystem "lowering"
  modify fun state => { state with size := state.size + 1 }
  if (← get).size > maxSize then refuse "it is too large"
  match ← kindOf term with
  | .erased => return erased
  | .static => blocked ((← inferType term).getForallBody.getAppFn.constName?.getD `Type)
  | .value => pure ()
  match term with
  | .mdata _ inner => lower inner
  | .lit (.natVal number) => return node "number" #[.str ((Nat.toDigits 16 number).foldl String.push "")]
  | .lit (.strVal text) => layoutOf textType.constName! *> pure (node "text" #[.str text])
  | .lam name type body info =>
    if (← kindOfType type) == .static then blocked `Type
    withLocalDecl name info type fun it => withSlots #[it] do return node "lambda" #[← lowerBranch (body.instantiate1 it)]
  | .forallE name type body _ => lowerQuantifier "all" name type body
  | .letE name type value body _ =>
    if (← kindOfType type) != .value || (← whnf type).getForallBody.isProp || (← isGeneric type) then
      return ← lower (body.instantiate1 value)
    let value ← lowerArgument value
    withLocalDeclD name type fun it => withSlots #[it] do return node "let" #[value, ← lower (body.instantiate1 it)]
  | _ =>
    let lowered ← term.withApp lowerApplication
    let slots ← slotsBehindProofs term
    return if slots.isEmpty then lowered else node "given" (#[lowered] ++ slots.map (node "variable" #[toJson ·]))

partial def lowerBranch (term : Expr) : LowerM Json := leniently (lower term)

/-- A text that is passed on is often an error message, which nothing reads. -/
partial def lowerArgument (term : Expr) : LowerM Json := do
  if term.isApp && (← read).owner.isSome && (← inferType term) == textType then
    return node "message" #[← lowerBranch term]
  lower term

/-- In the statement itself, one proposition without a value leaves the others theirs. -/
partial def lowerPart (proposition : Expr) : LowerM Json := do
  if (← read).depth > 0 then lowerBranch proposition
  else orElse (lower proposition) fun cause => return node "blocked" #[nameJson cause.name]

/-- One over types or instances is looked at for one of them, which can refute a `∀` and prove an `∃`. -/
partial def lowerQuantifier (tag : String) (name : Name) (type body : Expr) : LowerM Json := do
  if (← kindOfType type) == .static then
    if let some chosen ← chooseOne type body then
      return node "chosen" #[.str tag, ← lowerPart (← Core.betaReduce (body.instantiate1 chosen))]
  withLocalDeclD name type fun bound => quantify tag bound (lowerPart (body.instantiate1 bound))

partial def quantify (tag : String) (bound : Expr) (body : LowerM Json) : LowerM Json := do
  let type ← inferType bound
  if ← isLibraryLaw type <&&> isProp type then return ← body
  if ← isProp type then return node (if tag == "all" then "implies" else "and") #[← lowerPart type, ← body]
  match ← kindOfType type with
  | .erased => body
  | .static => blocked (type.getForallBody.getAppFn.constName?.getD `Type)
  | .value => return node tag #[← describe type, ← withSlots #[bound] body]

partial def applied (function : Json) (arguments : Array Expr) : LowerM Json :=
  arguments.foldlM (fun function argument => return node "apply" #[function, ← lowerArgument argument]) function

partial def lowerApplication (head : Expr) (arguments : Array Expr) : LowerM Json := do
  match head with
  | .const name levels => lowerConstant name levels arguments
  | .fvar id =>
    let some slot := (← read).scope.idxOf? id | blocked (← id.getUserName)
    applied (node "variable" #[toJson slot]) arguments
  | .proj name index parent =>
    -- From Lean 4.35 on, `Decidable p` is a structure that holds the truth value of `p`.
    if name == ``Decidable then return node "decide" #[← lower (← whnf (← inferType parent)).appArg!]
    if (← kindOf parent) == .static then
      let some field ← withTransparency .all (project? parent index) | blocked name
      return ← lower (field.beta arguments)
    let fields ← valueFields (← getConstInfoCtor (← getConstInfoInduct name).ctors.head!)
    let position := (fields.extract 0 index).count true
    applied (node "field" #[← layoutOf name, toJson position, ← lower parent]) arguments
  | .lam .. => lower (head.beta arguments)
  | .mdata _ inner => lower (mkAppN inner arguments)
  | .letE _ _ value body _ => lower (mkAppN (body.instantiate1 value) arguments)
  | _ => throwError "unexpected term"

/-- Gives `use` exactly `count` arguments, by adding a lambda or by applying its result to the rest. -/
partial def saturated (head : Expr) (arguments : Array Expr) (count : Nat) (use : Array Expr → LowerM Json) :
    LowerM Json := do
  if count ≤ arguments.size then return ← applied (← use (arguments.extract 0 count)) (arguments.extract count)
  let term := mkAppN head arguments
  let .forallE name type _ info ← whnf (← inferType term) | throwError "a function was expected"
  lower (.lam name type (term.app (.bvar 0)) info)

partial def lowerConstant (name : Name) (levels : List Level) (arguments : Array Expr) : LowerM Json := do
  let env ← getEnv
  let head := Expr.const name levels
  let info ← getConstInfo name
  let withAll := saturated head arguments
  if (← getVocabulary).meanings.contains name then
    return ← withAll (arity info.type) fun own => do
      let values ← (← valuesAmong own).mapM lower
      return node "meaning" (#[nameJson name, ← describe (← inferType (mkAppN head own))] ++ values)
  let (library, vocabulary) := (← isLibrary name, ← getVocabulary)
  if library then
    if let some lowered ← lowerLogic head name arguments then return lowered
    if let some lowered ← lowerPrimitive head name info arguments then return lowered
    if vocabulary.unreachable.contains name.getRoot && !vocabulary.followed.contains name then blocked name
  match info with
  | .ctorInfo constructor =>
    withAll (constructor.numParams + constructor.numFields) fun own => do
      let layout ← layoutOf constructor.induct
      let fields := (own.extract constructor.numParams).zip (← valueFields constructor) |>.filter (·.2)
      return node "construct" (#[layout, toJson constructor.cidx] ++ (← fields.mapM (lowerArgument ·.1)))
  | .recInfo recursor =>
    if recursor.numMotives != 1 then blocked name
    if arguments.size ≤ recursor.getMajorIdx then return ← withAll (recursor.getMajorIdx + 1) fun _ => blocked name
    lowerCases recursor.getMajorInduct head arguments recursor.getFirstMinorIdx recursor.getMajorIdx
      (recursor.getMajorIdx + 1)
  | .inductInfo type =>
    withAll (type.numParams + type.numIndices) fun own =>
      if type.isRec then lowerCall head own fun _ => blocked name else lowerPredicate (lowering ()) type levels own
  | _ =>
    if isCasesOnRecursor env name then
      let type ← getConstInfoInduct name.getPrefix
      let major := type.numParams + 1 + type.numIndices
      let count := major + 1 + type.numCtors
      if arguments.size < count then return ← withAll count fun _ => blocked name
      return ← lowerCases type.name head arguments (major + 1) major count
    if let some code ← codeOf info then
      return ← withAll (arity info.type) fun own => return node "run" #[nameJson name, ← lowerConstant code levels own]
    lowerDefinition name levels arguments

/-- Writes the definition out, or calls it. -/
partial def lowerDefinition (constant : Name) (levels : List Level) (arguments : Array Expr) : LowerM Json := do
  let (env, vocabulary, library) := (← getEnv, ← getVocabulary, ← isLibrary constant)
  let (head, name) := (Expr.const constant levels, writtenName constant)
  let some (body, recursive) ← bodyOf constant levels | blocked name (settled := !library)
  let isPlumbing := env.isProjectionFn name || isAuxRecursor env name || isMatcherCore env name
    || name.isInternalDetail && !isPrivateName name || isNoConfusion env name
  let isNotation ← pure (isPlumbing || Compiler.hasMacroInlineAttribute env name) <||> isReducible name
  -- Python finds the range of a quantifier in the propositions under it, so those are written out.
  let isFunctionLike (term : Expr) : LowerM Bool := return vocabulary.functionTypes.any (← inferType term).isAppOf
  let isInlined ← pure isNotation <||> isProp (mkAppN head arguments) <||> arguments.anyM isFunctionLike
    <||> pure library <&&> isFunctionLike (mkAppN head arguments)
  let blame {α : Type} (cause : Blocked) : LowerM α :=
    let isOfArgument := !vocabulary.sealed.contains cause.source
      && arguments.any fun argument => (argument.find? (·.isConstOf cause.source)).isSome
    if isPlumbing || isOfArgument then throwThe Blocked cause
    else if cause.settled && !library then throwThe Blocked { cause with source := name }
    -- A choice is named after the project's definition that makes it, which can be given a meaning.
    else blocked name (settled := ![`Classical, ``Exists, ``Nonempty].contains name.getRoot)
  if isInlined && !recursive && name == constant then
    let around := (← read).owner
    let owner := if isPlumbing || library && isNotation then around else if library then none else some name
    return ← orElse (withOwner owner (lower (body.beta arguments))) blame
  let count := max (arity (← getConstInfo constant).type) body.getNumHeadLambdas
  saturated head arguments count (lowerCall head · blame)

partial def lowerLogic (head : Expr) (name : Name) (arguments : Array Expr) : LowerM (Option Json) := do
  let withAll count use := some <$> saturated head arguments count use
  let connective tag := withAll 2 fun own => return node tag (← own.mapM lowerPart)
  match name with
  | ``True => return node "true"
  | ``False => return node "false"
  | ``And => connective "and"
  | ``Or => connective "or"
  | ``Iff => connective "iff"
  | ``Not => withAll 1 fun own => return node "not" #[← lowerPart own[0]!]
  | ``Exists => withAll 2 fun own => lowerQuantifier "exists" `x own[0]! (own[1]!.beta #[.bvar 0])
  | ``Eq => withAll 3 fun own => lowerEquation own[0]! own[1]! own[2]!
  | ``Decidable.decide => withAll 2 fun own => return node "decide" #[← lower own[0]!]
  | ``ite => withAll 5 fun own => return node "if" #[← lower own[1]!, ← lowerBranch own[3]!, ← lowerBranch own[4]!]
  | ``Quot.mk => withAll 3 fun own => return node "class" #[← lower own[2]!]
  | ``Quot.lift => withAll 6 fun own => return node "apply" #[← lower own[3]!, ← lower own[5]!]
  | ``panicCore | ``panic | ``panicWithPos | ``panicWithPosWithDecl =>
    withAll (arity (← getConstInfo name).type) fun own => lower (.proj ``Inhabited 0 own[1]!)
  | _ => return none

/-- Functions are compared point by point, unless the equation may define a variable. -/
partial def lowerEquation (type left right : Expr) : LowerM Json := do
  if (← kindOfType type) == .erased then return node "true"
  let unfolded ← whnf type
  if unfolded.isProp then return node "iff" #[← lowerPart left, ← lowerPart right]
  if let (some (α, β, a, b), some (_, _, c, d)) := (left.app4? ``Prod.mk, right.app4? ``Prod.mk) then
    return node "and" #[← lowerEquation α a c, ← lowerEquation β b d]
  if let .forallE name domain range _ := unfolded then
    unless left.isFVar || right.isFVar do
      return ← withLocalDeclD name domain fun it =>
        quantify "all" it (lowerEquation (range.instantiate1 it) (left.beta #[it]) (right.beta #[it]))
  return node "equal" #[← describe type (isOnlyCompared := (← read).depth > 0), ← lower left, ← lower right]

partial def lowerPrimitive (head : Expr) (name : Name) (info : ConstantInfo) (arguments : Array Expr) :
    LowerM (Option Json) := do
  let tables := (← read).tables
  unless tables.primitiveNames.contains name do return none
  let count := arity info.type
  if arguments.size < count then return some (← saturated head arguments count fun _ => blocked name)
  let own := arguments.extract 0 count
  let types ← typesAmong own
  let some key ← primitiveKey? head own types | return none
  if tables.misshapen.contains name then blocked name
  let given := tables.primitives[key]!
  -- Python finds the members of a set when it is given as a type.
  if given == "members" then
    return operation key #[← describe (mkApp2 (mkConst ``Subtype [1]) own[0]! own[count - 1]!)]
  -- What is said of a type may also be said of a proposition, which is a value here.
  if given == "types" && types.isEmpty then blocked name
  let described ← if given == "types" then types.mapM (describe ·) else pure #[]
  some <$> applied (operation key (described ++ (← (← valuesAmong own).mapM lower))) (arguments.extract count)

/-- A recursor or a `casesOn`, which takes `count` arguments. -/
partial def lowerCases (name : Name) (head : Expr) (arguments : Array Expr) (firstMinor majorAt count : Nat) :
    LowerM Json := do
  let type ← getConstInfoInduct name
  let (major, rest) := (arguments[majorAt]!, arguments.extract count)
  if type.ctors.isEmpty then return node "blocked" #[nameJson name]
  let majorKind ← kindOf major
  if majorKind == .static then
    let reduced ← whnfCore (mkAppN head (arguments.set! majorAt (← whnf major)))
    return ← if reduced.getAppFn == head then blocked name else lower reduced
  if majorKind == .erased && type.isRec then blocked name
  -- Recursive results are functions of the remaining arguments, so those must stay outside.
  -- So must values whose type differs from branch to branch.
  let kinds ← rest.mapM kindOf
  let isDependent := kinds.contains .value && !kinds.contains .static
    && arguments[type.numParams]!.isLambda && arguments[type.numParams]!.bindingBody!.hasLooseBVars
  if isDependent || type.isRec && firstMinor < majorAt && !rest.isEmpty then
    return ← applied (← lower (mkAppN head (arguments.extract 0 count))) rest
  let mut branches := #[]
  for constructor in type.ctors, index in [firstMinor:firstMinor + type.numCtors] do
    let constructor ← getConstInfoCtor constructor
    let expected := (← whnf (← inferType (mkAppN head (arguments.extract 0 index)))).bindingDomain!
    let hasValue ← valueFields constructor
    -- The motive is not yet reduced in `expected`, so its binders are the fields and the recursive results.
    let binders := arity (← instantiateForall (← inferType head) (arguments.extract 0 type.numParams)
      >>= fun it => pure (Nat.repeat Expr.bindingBody! (index - type.numParams) it).bindingDomain!)
    let branch ← forallBoundedTelescope expected binders fun variables _ => do
      let fields := (variables.zip hasValue).filter (·.2) |>.map (·.1)
      let results := variables.extract constructor.numFields
      let body := arguments[index]!.beta variables
      if majorKind == .erased then
        if fields.isEmpty then return ← lowerBranch (body.beta rest)
        -- Only the `Decidable` of Lean 4.35 and later has a field with a value.
        unless name == ``Decidable do blocked name
        return node "let" #[node "decide" #[← lower arguments[0]!], ← withSlots fields (lower (body.beta rest))]
      if results.any (body.containsFVar ·.fvarId!) then
        if type.isReflexive then blocked head.constName!
        let recursive ← recursiveFields constructor
        return Json.arr #[toJson recursive, toJson fields.size, ← withSlots (fields ++ results) (lower body)]
      return Json.arr #[.arr #[], toJson fields.size, ← withSlots fields (lowerBranch (body.beta rest))]
    branches := branches.push branch
  if majorKind == .value then return node "cases" #[← layoutOf name, ← lower major, .arr branches]
  if let #[whenFalse, whenTrue] := branches then
    unless name == ``Decidable do blocked name
    return node "if" #[← lower arguments[0]!, whenTrue, whenFalse]
  -- Along an equation of types, a value stays what it is only if they are the same type.
  let equated ← whnf (← inferType major)
  let sides := (equated.eq?.map (·.2)) <|> equated.heq?.map fun (_, left, _, right) => (left, right)
  let some (left, right) := sides | return branches[0]!
  if (← kindOf left) != .static then return branches[0]!
  return node "if" #[← lowerSameType left right, branches[0]!, node "blocked" #[nameJson ``cast]]

/-- A proposition under which two types, or two instances, are built alike from equal values. -/
partial def lowerSameType (left right : Expr) : LowerM Json := do
  if ← isDefEq left right then return node "true"
  match ← kindOf left with
  | .erased => return node "true"
  | .value => lowerEquation (← inferType left) left right
  | .static =>
    let (left, right) := (← unfoldType left, ← unfoldType right)
    let parts (type : Expr) := (type.arrow?.map fun (domain, range) => #[domain, range]).getD type.getAppArgs
    let isAlike := left.isArrow && right.isArrow
      || left.getAppFn.isConst && left.getAppFn.constName? == right.getAppFn.constName?
    unless isAlike do blocked ``cast
    return joined "and" "true" (← ((parts left).zip (parts right)).mapM fun (one, other) => lowerSameType one other)

partial def lowering (_ : Unit) : Lowering := { term := lower, equation := lowerEquation, existential := quantify "exists" }

/--
The static arguments are fixed, with whatever their types mention. The rest become parameters.
`blame` is given what blocks the definition itself, and not what blocks an argument.
-/
partial def lowerCall (head : Expr) (arguments : Array Expr) (blame : Blocked → LowerM Nat) : LowerM Json := do
  let fixed ← forallBoundedTelescope (← inferType head) arguments.size fun parameters _ => do
    let mut fixed ← arguments.mapM fun argument => do
      let kind ← kindOf argument
      pure (kind == .static) <||> pure (kind == .value) <&&> isGeneric (← inferType argument)
    for later in (List.range parameters.size).reverse do
      if fixed[later]! then
        let type ← inferType parameters[later]!
        fixed := fixed.mapIdx fun index it => it || (index < later && type.containsFVar parameters[index]!.fvarId!)
    return fixed
  let rec abstract (index : Nat) (call : Expr) (parameters : Array Expr) : LowerM Expr := do
    if index == arguments.size then return ← mkLambdaFVars parameters call
    if fixed[index]! then return ← abstract (index + 1) (call.app (← Core.betaReduce arguments[index]!)) parameters
    withLocalDeclD `x (← whnf (← inferType call)).bindingDomain! fun it =>
      abstract (index + 1) (call.app it) (parameters.push it)
  let function ← abstract 0 head #[]
  let captured ← variablesOf function
  let number ← orElse (define (← mkLambdaFVars captured function)) blame
  let passed := captured ++ ((arguments.zip fixed).filter (!·.2)).map (·.1)
  return node "call" (#[toJson number] ++ (← (← valuesAmong passed).mapM lowerArgument))

/-- The number of the definition `fun parameters => constant arguments`, which is lowered on first use. -/
partial def define (key : Expr) : LowerM Nat := do
  if let some (number, failure) := (← get).definitions[key]? then
    if let some cause := failure then throwThe Blocked cause
    return number
  if (← read).depth > maxDepth then refuse "its definitions are nested too deeply"
  let (number, size) := ((← get).definitions.size, (← get).size)
  modify fun state => { state with definitions := state.definitions.insert key (number, none), size := 0 }
  withLCtx {} #[] <| lambdaTelescope key fun parameters call => do
    let (constant, levels) := (call.getAppFn.constName!, call.getAppFn.constLevels!)
    let name := writtenName constant
    let lowerBody : LowerM Json := do
      if let .inductInfo type ← getConstInfo name then
        unless ← isProp call do return ← describeFamily (lowering ()) (describe ·) type levels call.getAppArgs
        return node "least" #[← lowerPredicate (lowering ()) type levels call.getAppArgs]
      let some (body, _) ← bodyOf constant levels | blocked name
      lower (body.beta call.getAppArgs)
    let scope := (← valuesAmong parameters).map (·.fvarId!)
    let library ← isLibrary name
    let finish (lowered : Json) (failure : Option Blocked) : LowerM Unit := modify fun state => { state with
      size
      definitions := state.definitions.insert key (number, failure)
      unsent := state.unsent.push (node "definition" #[toJson number, nameJson name, library, lowered]) }
    let owner := if library then none else some name
    withReader (fun context => { context with scope, owner, depth := context.depth + 1, describing := [] }) do
      orElse (do finish (← lowerBody) none) fun cause => do
        finish (node "blocked" #[nameJson name]) cause
        throwThe Blocked cause
  return number

/-- What Python needs to draw, list, compare and show the values of a type.
Values that are only compared need no conditions, which in a type that depends on a long term are long too. -/
partial def describe (type : Expr) (isOnlyCompared := false) : LowerM Json := do
  let type ← unfoldType type
  let name := type.getAppFn.constName?.getD `Type
  let described (tag : String) (parts : Array Json) := node "type" (#[.str tag] ++ parts)
  let unknown (name : Name) := described "unknown" #[nameJson name]
  let arguments := type.getAppArgs
  orElse (handler := fun cause => return unknown cause.name) do
    if type.isProp then return described "Prop" #[]
    if (← kindOfType type) != .value then return unknown name
    if let .forallE binder domain range _ := ← withoutConditions (← Core.betaReduce type) then
      if domain.isConstOf ``True then return node "conditional" #[← describe range]
      if (← kindOfType domain) != .value then return unknown `Pi
      unless range.hasLooseBVars do return described "Function" #[← describe domain, ← describe range]
      let family ← withLocalDeclD binder domain fun index => withSlots #[index] (describe (range.instantiate1 index))
      return described "Pi" #[← describe domain, node "lambda" #[family]]
    let known ← typeName type
    if known == ``Subtype then
      let base ← describe arguments[0]!
      return ← withLocalDeclD `x arguments[0]! fun it => withSlots #[it] do
        return node "subtype" #[base, ← lower (arguments[1]!.beta #[it])]
    if (← getVocabulary).typesWithInstances.contains known then
      unless ← hasStandardInstances type.getAppFn arguments do return unknown known
    if type.isFVar || (← read).tables.types.contains known then
      let parts ← arguments.filterMapM fun it => do
        if (← kindOf it) == .value then some <$> lower it
        else if ← isType it then some <$> describe it else pure none
      return described known.toString parts
    let some (.inductInfo info) := (← getEnv).find? name | return unknown name
    let around := (← read).describing
    if let some distance := around.idxOf? type then return node "enclosing" #[toJson distance]
    if info.numIndices > 0 then return ← lowerCall type.getAppFn arguments fun _ => blocked name
    if around.length > 6 then return unknown name
    let layout ← layoutOf name
    let constructors ← withReader ({ · with describing := type :: around }) <| info.ctors.toArray.mapM fun it => do
      let fields ← instantiateForall (← inferType (.const it type.getAppFn.constLevels!)) arguments
      let hasValue ← valueFields (← getConstInfoCtor it)
      return Json.arr #[nameJson it, .arr (← describeFields fields hasValue.toList isOnlyCompared).toArray]
    let plain := node "inductive" #[if known.isAnonymous then "" else nameJson known, layout, .arr constructors]
    if isOnlyCompared then return plain
    let some (text, builder) ← builderOf known type | return plain
    return node "built" #[plain, .str text, ← describe builder.bindingDomain!, ← lower builder]

/-- A field that is a proof only at these parameters, as in `PProd True Nat`, is held as a value, and is refused. -/
partial def describeFields (remaining : Expr) (hasValue : List Bool) (isOnlyCompared : Bool) : LowerM (List Json) := do
  let .forallE name type body _ := remaining | return []
  withLocalDeclD name type fun it => do
    let rest := describeFields (body.instantiate1 it) hasValue.tail isOnlyCompared
    if (← isProp type) && hasValue.head? == some false then
      let condition ← orElse (if isOnlyCompared then blocked name else lower type) fun cause =>
        return node "blocked" #[nameJson cause.name]
      return node "proof" #[condition] :: (← rest)
    unless (← kindOfType type) == .value do blocked (type.getAppFn.constName?.getD `Type)
    return node "value" #[← describe type isOnlyCompared] :: (← withSlots #[it] rest)

end

end ObligationsWorker.Lower
