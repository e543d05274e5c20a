import Lean.DeclarationRange
import Lean.Data.Json
import Lean.Util.CollectLevelParams
import Lean.Util.FoldConsts
import Lean.Util.Path

/-!
Prints what compiled modules hold, one JSON array a line (`records.py` names the fields):

    lean --run Read.lean REQUEST.json

Each `.olean` is read alone and no environment is built. So modules that define the same name stay
apart, no code of the project runs, and Lean's stored axiom tables, which can miss `sorryAx`, play no
part. Only direct uses are printed; the caller propagates them.
-/

open Lean

structure Request where
  /-- Modules to print in full, each with its source file. -/
  read : Array (String × String)
  /-- Further modules whose imports to search. -/
  load : Array String
  project : Array String
  /-- Constants of dependencies that the caller already knows, as `Module:name`. -/
  known : Array String
  /-- Names to find in dependencies. -/
  lookup : Array String
  workers : Nat
  deriving FromJson

/-! ## Loading -/

/-- A `module` file is compiled in parts, and only the last has the proofs. -/
def oleanParts (olean : System.FilePath) : IO (Array System.FilePath) := do
  let more := #["server", "private"].map olean.addExtension
  return if ← more[0]!.pathExists then #[olean] ++ more else #[olean]

/-- Toolchains before the module system have one part and no `readModuleDataParts`. -/
macro "read_last_part% " files:term:max : term => do
  if ← Macro.hasDecl `Lean.readModuleDataParts then
    `((fun parts => parts[parts.size - 1]?.map Prod.fst) <$> $(mkIdent `Lean.readModuleDataParts) $files)
  else
    `((fun part => some part.1) <$> $(mkIdent `Lean.readModuleData) ($files)[0]!)

structure Loaded where
  name : Name
  olean : System.FilePath
  data : ModuleData
  /-- Constants are numbered across modules; this is the number of its first. -/
  first : Nat
  deriving Inhabited

structure World where
  modules : Array Loaded := #[]
  moduleIndex : Std.HashMap Name Nat := {}
  constants : Array ConstantInfo := #[]
  moduleOf : Array Nat := #[]
  numbers : Std.HashMap Name (List Nat) := {}

def load (roots : Array Name) : IO World := do
  let mut modules : Array Loaded := #[]
  let mut moduleIndex : Std.HashMap Name Nat := {}
  let mut constants : Array ConstantInfo := #[]
  let mut moduleOf : Array Nat := #[]
  let mut numbers : Std.HashMap Name (List Nat) := {}
  let mut todo := roots.toList
  repeat
    let name :: rest := todo | break
    todo := rest
    if moduleIndex.contains name then continue
    let olean ← findOLean name
    let files ← oleanParts olean
    let some data ← read_last_part% files | throw (.userError s!"{olean} is empty")
    let index := modules.size
    moduleIndex := moduleIndex.insert name index
    modules := modules.push { name, olean, data, first := constants.size }
    for constant in data.constNames do
      numbers := numbers.insert constant (moduleOf.size :: numbers.getD constant [])
      moduleOf := moduleOf.push index
    constants := constants ++ data.constants
    todo := data.imports.toList.map (·.module) ++ todo
  return { modules, moduleIndex, constants, moduleOf, numbers }

def World.imported (world : World) (module : Nat) : Std.HashSet Nat := Id.run do
  let mut seen : Std.HashSet Nat := {}
  let mut todo := [module]
  repeat
    let next :: rest := todo | break
    todo := rest
    unless seen.contains next do
      seen := seen.insert next
      todo := world.modules[next]!.data.imports.toList.map (world.moduleIndex[·.module]!) ++ todo
  return seen

/-- The constants as one module sees them. -/
structure View where
  world : World
  module : Nat
  imported : Thunk (Std.HashSet Nat)

def World.view (world : World) (module : Nat) : View :=
  { world, module, imported := .mk fun _ => world.imported module }

/-- Lean merges imported theorems of the same name and statement, so a name can mean several. -/
def View.resolve (view : View) (name : Name) : List Nat :=
  match view.world.numbers.getD name [] with
  | [one] => [one]
  | found =>
    match found.find? (view.world.moduleOf[·]! == view.module) with
    | some own => [own]
    | none => found.filter (view.imported.get.contains view.world.moduleOf[·]!)

def View.find? (view : View) (name : Name) : Option ConstantInfo :=
  (view.resolve name).head?.map (view.world.constants[·]!)

/-- A name that nothing defines gets the number after the last. -/
def View.numbersOf (view : View) (names : Array Name) : Array Nat :=
  names.foldl (init := #[]) fun all name =>
    match view.resolve name with
    | [] => all.push view.world.constants.size
    | [one] => all.push one
    | several => all ++ several.toArray

def body? : ConstantInfo → Option Expr
  | .defnInfo info => info.value
  | .thmInfo info => info.value
  | .opaqueInfo info => info.value
  | _ => none

def bodyUses : ConstantInfo → Array Name
  | .inductInfo info => info.ctors.toArray
  | .recInfo info => info.all.toArray
  | info => ((body? info).map (·.getUsedConstants)).getD #[]

/-! ## Telling proofs from data

These tests read declared types and infer none. When in doubt they answer "data", which at worst
reports a change where only a proof changed.
-/

def unwrapped (type : Expr) : Expr := type.cleanupAnnotations

def binderTypes : Expr → List Expr
  | .forallE _ domain rest _ => domain :: binderTypes rest
  | .mdata _ type => binderTypes type
  | _ => []

/-- Whether a function of this type gives a proposition when applied to `arity` arguments. -/
partial def View.givesProp (view : View) (type : Expr) (arity : Nat) : Bool :=
  match unwrapped type, arity with
  | .sort level, 0 => level.isZero
  | .forallE _ _ rest _, arity + 1 => view.givesProp rest arity
  | type, _ + 1 =>
    match type.getAppFn.constName?.bind view.find? with
    | some (.defnInfo info) =>
      info.safety == .safe && view.givesProp (info.value.beta type.getAppArgs) arity
    | _ => false
  | _, _ => false

def View.fieldType? (view : View) (structureName : Name) (field : Nat) : Option Expr := do
  let .inductInfo info ← view.find? structureName | none
  (binderTypes (← view.find? (← info.ctors.head?)).type)[info.numParams + field]?

/-- `context` has the types of the bound variables, as far as they are known. -/
partial def View.isProposition (view : View) (context : List Expr) (type : Expr) : Bool :=
  match unwrapped type with
  | .forallE _ domain rest _ => view.isProposition (domain :: context) rest
  | .letE _ domain _ rest _ => view.isProposition (domain :: context) rest
  | type =>
    if type.isHeadBetaTarget then view.isProposition context type.headBeta else
    let headType : Option Expr := match type.getAppFn with
      | .const name _ => (view.find? name).map ConstantInfo.type
      | .bvar index => context[index]?
      | .proj structureName field _ => view.fieldType? structureName field
      | _ => none
    headType.any (view.givesProp · type.getAppNumArgs)

structure Signature where
  isProof : Bool := false
  takesProof : Array Bool := #[]
  /-- The argument that is the result's type, as the first is for `id`. -/
  typedBy : Option Nat := none

def View.signature (view : View) (info : ConstantInfo) : Signature := Id.run do
  if info matches .thmInfo _ || view.isProposition [] info.type then return { isProof := true }
  let mut context := []
  let mut takesProof := #[]
  for domain in binderTypes info.type do
    takesProof := takesProof.push (view.isProposition context domain)
    context := domain :: context
  let typedBy := match info.type.getForallBody with
    | .bvar index => some (takesProof.size - 1 - index)
    | _ => none
  return { takesProof, typedBy }

/-! ## Shapes

A shape spells a term without its proofs and binder names. It lists each distinct subterm once, so its
length stays linear where terms share, and the caller digests it with a cryptographic hash.
-/

structure Spelling where
  signatures : Std.HashMap Nat Signature := {}
  visited : Std.HashMap Expr String := {}
  labels : Std.HashMap String String := {}
  mentioned : Array Name := #[]
  text : String := ""

abbrev SpellM := ReaderT (View × List Name) (StateRefT Spelling IO)

def spellLevel (parameters : List Name) : Level → String
  | .zero => "0"
  | .succ level => spellLevel parameters level ++ "+"
  | .max a b => s!"m({spellLevel parameters a},{spellLevel parameters b})"
  | .imax a b => s!"i({spellLevel parameters a},{spellLevel parameters b})"
  | .param name => s!"u{parameters.findIdx (· == name)}"
  | .mvar _ => "?"

def label (node : String) : SpellM String := do
  if let some known := (← get).labels[node]? then return known
  modifyGet fun state =>
    let label := toString state.labels.size
    (label, { state with labels := state.labels.insert node label, text := (state.text ++ node).push ';' })

def signatureOf (name : Name) : SpellM Signature := do
  let view := (← read).1
  let number :: _ := view.resolve name | return {}
  if let some known := (← get).signatures[number]? then return known
  let signature := view.signature view.world.constants[number]!
  modify fun state => { state with signatures := state.signatures.insert number signature }
  return signature

def erased : String := "_"

partial def spell (term : Expr) : SpellM String := do
  if let .bvar index := term then return "#" ++ toString index
  if let some known := (← get).visited[term]? then return known
  let result ← match term with
    | .mdata _ inner => spell inner
    | .const name levels =>
      if (← signatureOf name).isProof then pure erased else
      let position ← modifyGet fun state =>
        (state.mentioned.size, { state with mentioned := state.mentioned.push name })
      label (" ".intercalate (s!"c{position}" :: levels.map (spellLevel (← read).2)))
    | .app .. => application term.getAppFn term.getAppArgs
    | .forallE _ domain rest _ => label s!"∀{← spell domain} {← spell rest}"
    | .lam _ domain rest _ =>
      let rest ← spell rest
      if rest == erased then pure erased else label s!"λ{← spell domain} {rest}"
    | .letE _ type value rest _ =>
      let value ← if (← read).1.isProposition [] type then pure erased else spell value
      let rest ← spell rest
      if rest == erased then pure erased else label s!"={← spell type} {value} {rest}"
    | .proj _ field inner => label s!".{field} {← spell inner}"
    | .sort level => label s!"s{spellLevel (← read).2 level}"
    | .lit (.natVal value) => label s!"n{value}"
    | .lit (.strVal value) => label (Json.str value).compress
    | _ => label "?"
  modify fun state => { state with visited := state.visited.insert term result }
  return result
where
  application (head : Expr) (arguments : Array Expr) : SpellM String := do
    if head.isConstOf ``sorryAx then
      -- Its further arguments only say where the `sorry` stands.
      if (← read).1.isProposition [] arguments[0]! then return erased else return "sorry"
    let signature ← match head with
      | .const name _ => signatureOf name
      | _ => pure {}
    if (signature.typedBy.bind (arguments[·]?)).any ((← read).1.isProposition []) then return erased
    let mut node ← spell head
    if node == erased then return erased
    let mut position := 0
    for argument in arguments do
      node := node.push ' ' ++ (← if signature.takesProof.getD position false then pure erased else spell argument)
      position := position + 1
    label node

def quote (text : String) : String := (Json.str text).compress

def jsonList (items : List String) : String := "[" ++ ",".intercalate items ++ "]"

def jsonNumbers (numbers : Array Nat) : String :=
  (numbers.foldl (init := "[") fun text number =>
    (if text.utf8ByteSize == 1 then text else text.push ',') ++ number.repr).push ']'

/-- The shape of some terms, and the numbers of the constants that it mentions. -/
def shape (terms : List Expr) : SpellM String := do
  modify fun state => { signatures := state.signatures }
  let roots ← terms.mapM spell
  let state ← get
  let view := (← read).1
  let mentioned := state.mentioned.map fun name => (view.resolve name).headD view.world.constants.size
  return jsonList [quote (state.text ++ " ".intercalate roots), jsonNumbers mentioned]

def negated? (type : Expr) : Option Expr :=
  match type.consumeMData with
  | .app (.const ``Not _) claim => claim
  | .forallE _ claim (.const ``False _) _ => claim
  | _ => none

/-- What a constant says: its type, and its value or constructors unless it is a proof. -/
def meaningTerms (info : ConstantInfo) : SpellM (List Expr) := do
  if (← signatureOf info.name).isProof then return [info.type]
  if let .inductInfo type := info then
    return info.type :: (type.ctors.filterMap (← read).1.find?).map (·.type)
  return info.type :: (body? info).toList

/-- No shape mentions a theorem, so the order in which it lists its universes says nothing. -/
def universesOf (info : ConstantInfo) : List Name :=
  if info matches .thmInfo _ then (collectLevelParams {} info.type).params.toList else info.levelParams

/-! ## Printing -/

def kindOf : ConstantInfo → String
  | .axiomInfo _ => "axiom"
  | .thmInfo _ => "theorem"
  | .opaqueInfo _ => "opaque"
  | .inductInfo _ => "inductive"
  | .ctorInfo _ => "constructor"
  | .defnInfo _ => "def"
  | _ => "builtin"

unsafe def rangesOf (data : ModuleData) : Std.HashMap Name DeclarationRanges :=
  match data.entries.find? (·.1 == declRangeExt.name) with
  | none => {}
  | some (_, entries) =>
    (unsafeCast entries : Array (Name × DeclarationRanges)).foldl (fun all (name, it) => all.insert name it) {}

def jsonRanges (ranges : DeclarationRanges) : String :=
  let positions := #[ranges.range.pos, ranges.range.endPos, ranges.selectionRange.pos, ranges.selectionRange.endPos]
  jsonNumbers (positions.foldl (fun all position => (all.push position.line).push position.column) #[])

def World.identity (world : World) (tag : String) (number : Nat) : List String :=
  [quote tag, toString number, toString world.moduleOf[number]!, quote world.constants[number]!.name.toString]

/-- Hashes as Lake's trace files hold them: of the source, the `.ilean`, and each part of the `.olean`. -/
def lakeHashes (module : Loaded) (source : String) : IO (Array Nat) := do
  let mut hashes := #[hash (← IO.FS.readFile source).crlfToLf]
  for file in #[module.olean.withExtension "ilean"] ++ (← oleanParts module.olean) do
    hashes := hashes.push (← if ← file.pathExists then hash <$> IO.FS.readBinFile file else pure 0)
  return hashes.map fun value => (mixHash 1723 value).toNat

/-- Prints a module's constants, and returns the numbers of all that they use. -/
unsafe def printModule (view : View) (source : String) : StateRefT Spelling IO (Array Nat) := do
  let module := view.world.modules[view.module]!
  let ranges := rangesOf module.data
  let mut used := #[]
  let mut number := module.first
  let mut text := jsonList [quote "hashes", toString view.module, jsonNumbers (← lakeHashes module source)]
  for info in module.data.constants do
    let inType := view.numbersOf info.type.getUsedConstants
    let inBody := view.numbersOf (bodyUses info)
    used := used ++ inType ++ inBody
    let scope := (view, universesOf info)
    let fields := [
      quote (kindOf info), jsonNumbers inType, jsonNumbers inBody,
      quote ((privateToUserName? info.name).getD info.name).toString, toString info.isUnsafe,
      (ranges[info.name]?.map jsonRanges).getD "null",
      ← shape (← meaningTerms info scope) scope,
      ← ((negated? info.type).map (shape [·] scope)).getD (pure "null")]
    text := text.push '\n' ++ jsonList (view.world.identity "constant" number ++ fields)
    number := number + 1
  IO.println text
  return used

/-- Follows uses into dependencies, as far as they reach and are not yet known. -/
def printReached (world : World) (request : Request) (printed : Std.HashSet Nat) (start : Array Nat) : IO Unit := do
  let project := Std.HashSet.ofArray (request.project.map String.toName)
  let known := Std.HashSet.ofArray request.known
  let views := (Array.range world.modules.size).map world.view
  let prefixes := world.modules.map (s!"{·.name}:")
  let mut seen := world.moduleOf.map printed.contains |>.push true
  let mut todo := start
  let mut text := ""
  repeat
    let some number := todo.back? | break
    todo := todo.pop
    if seen[number]! then continue
    seen := seen.set! number true
    let module := world.moduleOf[number]!
    let info := world.constants[number]!
    if project.contains world.modules[module]!.name || known.contains (prefixes[module]! ++ info.name.toString) then
      text := text ++ jsonList (world.identity "known" number)
    else
      let uses := views[module]?.map (·.numbersOf (info.type.getUsedConstants ++ bodyUses info)) |>.getD #[]
      todo := todo ++ uses
      let fields := [quote (kindOf info), jsonNumbers uses, toString info.isUnsafe]
      text := text ++ jsonList (world.identity "dependency" number ++ fields)
    text := text.push '\n'
  IO.print text

unsafe def main (arguments : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile arguments.head!) >>= fromJson?)
  let world ← load ((request.read.map (·.1) ++ request.load).map String.toName)
  for module in world.modules do
    let imports := module.data.imports.map (world.moduleIndex[·.module]!)
    IO.println (jsonList [quote "module", quote module.name.toString, quote module.olean.toString, jsonNumbers imports])
  let read := request.read.map fun (name, source) => (world.moduleIndex[name.toName]!, source)
  let workers ← (List.range request.workers).mapM fun worker => IO.asTask <| StateRefT'.run' (s := {}) do
    let mut used := #[]
    for position in (List.range read.size).filter (· % request.workers == worker) do
      used := used ++ (← printModule (world.view read[position]!.1) read[position]!.2)
    return used
  let mut used := #[]
  for worker in workers do
    used := used ++ (← IO.ofExcept worker.get)
  let printed := Std.HashSet.ofArray (read.map (·.1))
  for name in request.lookup do
    let found := (world.numbers.getD name.toName []).toArray
    IO.println (jsonList [quote "found", quote name, jsonNumbers found])
    used := used ++ found
  printReached world request printed used
  IO.println (jsonList [quote "end"])
