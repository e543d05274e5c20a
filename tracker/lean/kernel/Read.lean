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

The names in dependencies are kept in an index between runs, so a run opens only the files that it needs.
-/

open Lean

structure Request where
  /-- Modules to print in full, each with its source file. -/
  read : Array (String × String)
  /-- Modules outside the project to have in the index, with all that they import. -/
  load : Array String
  /-- The `.olean` of each module that Lake vouches for. -/
  files : Array (String × String)
  project : Array String
  /-- The index of an earlier run, if this file exists. -/
  index : String
  /-- Where to write the index if it grows. -/
  grownIndex : String
  /-- A file with a byte for each constant of the index: bit 0 is set if the caller knows what it rests on,
  and bit 1 if the caller knows what it means. -/
  known : String
  /-- Names to find in `load` and its imports. -/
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

def readOLean (olean : System.FilePath) : IO ModuleData := do
  let files ← oleanParts olean
  let some data ← read_last_part% files | throw (.userError s!"{olean} is empty")
  return data

/-- A module that is neither vouched for nor the toolchain's has no file: any on disk may be stale. -/
def locate (files : Std.HashMap Name System.FilePath) (toolchain : System.FilePath) (name : Name) :
    IO (Option System.FilePath) := do
  if let some file := files[name]? then return file
  try
    let found ← IO.FS.realPath (← findOLean name)
    return if found == (← IO.FS.realPath (modToFilePath toolchain name "olean")) then some found else none
  catch _ => return none

structure Entry where
  name : Name
  imports : Array Name
  /-- Constants are numbered across modules; this is the number of its first. -/
  first : Nat
  /-- It has no file that can be trusted, and is taken to be empty. -/
  stray : Bool
  deriving Inhabited

structure Index where
  modules : Array Entry := #[]
  moduleIndex : Std.HashMap Name Nat := {}
  moduleOf : Array Nat := #[]
  numbers : Std.HashMap Name (List Nat) := {}

structure World extends Index where
  /-- By module, read on first use. -/
  data : Array (Thunk ModuleData) := #[]

abbrev Locate := Name → IO (Option System.FilePath)

/-- The index is saved as a compiled module is, so that reading it maps the file and parses nothing. -/
unsafe def World.restore (file : System.FilePath) (locate : Locate) : IO World := do
  unless ← file.pathExists do return {}
  let index : Index := unsafeCast (← readModuleData file).1
  let data := index.modules.map fun module => Thunk.mk fun _ => unsafeBaseIO do
    let read : IO ModuleData := do
      let some olean ← locate module.name | throw (.userError s!"{module.name} has no compiled file")
      readOLean olean
    match ← read.toBaseIO with
    | .ok data => return data
    | .error error =>
      discard (IO.eprintln s!"error: {error}" *> IO.Process.exit 1 : IO Unit).toBaseIO
      return default
  return { index with data }

unsafe def World.save (world : World) (file : System.FilePath) : IO Unit :=
  saveModuleData file `ObligationsIndex (unsafeCast world.toIndex)

def World.extend (world : World) (roots : Array Name) (locate : Locate) : IO World := do
  let ⟨⟨modules, moduleIndex, moduleOf, numbers⟩, data⟩ := world
  let mut (modules, moduleIndex, moduleOf, numbers, data) := (modules, moduleIndex, moduleOf, numbers, data)
  let mut todo := roots.toList
  repeat
    let name :: rest := todo | break
    todo := rest
    if moduleIndex.contains name then continue
    let olean ← locate name
    let module ← (olean.map readOLean).getD (pure default)
    let imports := module.imports.map (·.module)
    let index := modules.size
    moduleIndex := moduleIndex.insert name index
    modules := modules.push { name, imports, first := moduleOf.size, stray := olean.isNone }
    data := data.push (.pure module)
    for constant in module.constNames do
      numbers := numbers.insert constant (moduleOf.size :: numbers.getD constant [])
      moduleOf := moduleOf.push index
    todo := imports.toList ++ todo
  return { modules, moduleIndex, moduleOf, numbers, data }

def World.contents (world : World) (module : Nat) : ModuleData :=
  (world.data[module]?.map Thunk.get).getD default

def World.constant (world : World) (number : Nat) : ConstantInfo :=
  let module := world.moduleOf[number]!
  (world.contents module).constants[number - world.modules[module]!.first]!

/-- The number of a name that nothing defines. -/
def World.undefined (world : World) : Nat := world.moduleOf.size

def World.importsOf (world : World) (module : Nat) : Array Nat :=
  world.modules[module]!.imports.map (world.moduleIndex[·]!)

def World.imported (world : World) (modules : List Nat) : Std.HashSet Nat := Id.run do
  let mut seen : Std.HashSet Nat := {}
  let mut todo := modules
  repeat
    let next :: rest := todo | break
    todo := rest
    unless seen.contains next do
      seen := seen.insert next
      todo := (world.importsOf next).toList ++ todo
  return seen

/-- The constants as one module sees them. -/
structure View where
  world : World
  module : Nat
  imported : Thunk (Std.HashSet Nat)

def World.view (world : World) (module : Nat) : View :=
  { world, module, imported := .mk fun _ => world.imported [module] }

/-- Lean merges imported theorems of the same name and statement, so a name can mean several. -/
def View.resolve (view : View) (name : Name) : List Nat :=
  match view.world.numbers.getD name [] with
  | [one] => [one]
  | found =>
    match found.find? (view.world.moduleOf[·]! == view.module) with
    | some own => [own]
    | none => found.filter (view.imported.get.contains view.world.moduleOf[·]!)

def View.find? (view : View) (name : Name) : Option ConstantInfo :=
  (view.resolve name).head?.map view.world.constant

def View.numbersOf (view : View) (names : Array Name) : Array Nat :=
  names.foldl (init := #[]) fun all name =>
    match view.resolve name with
    | [] => all.push view.world.undefined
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

Locks of algorithm 1 are still in use, so its shape is printed too wherever it differs.
-/

structure Spelling where
  signatures : Std.HashMap Nat Signature := {}
  visited : Std.HashMap Expr String := {}
  labels : Std.HashMap String String := {}
  mentioned : Array Name := #[]
  text : String := ""
  /-- Whether to spell as algorithm 1 does. -/
  asFirst : Bool := false
  differsFromFirst : Bool := false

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
  let signature := view.signature (view.world.constant number)
  modify fun state => { state with signatures := state.signatures.insert number signature }
  return signature

def erased : String := "_"

/-- Lean gives each `sorry` a first argument that says where it stands. -/
def isSorryLabel (term : Expr) : Bool := (term.find? (· == .lit (.strVal "_sorry"))).isSome

/-- How many arguments, after the type and its instance, only make the message of a panic. -/
def messageArguments : Name → Nat
  | `panicWithPosWithDecl => 5
  | `panicWithPos => 4
  | `panic | `panicCore => 1
  | _ => 0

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
  /-- The second spelling, unless algorithm 1 is asked for. -/
  revised (first second : SpellM String) : SpellM String := do
    if (← get).asFirst then first else
      modify fun state => { state with differsFromFirst := true }
      second
  labelled (head : String) (arguments : List Expr) : SpellM String := do
    label (" ".intercalate (head :: (← arguments.mapM spell)))
  application (head : Expr) (arguments : Array Expr) : SpellM String := do
    let view := (← read).1
    let name := head.constName?.getD .anonymous
    if name == ``sorryAx then
      if view.isProposition [] arguments[0]! then return erased
      revised (pure "sorry") <| labelled "sorry" <|
        match arguments[0]!, arguments.toList.drop 2 with
        | type@(.forallE _ _ result _), applied@(tag :: rest) =>
          if isSorryLabel tag then result :: rest else type :: applied
        | type, applied => type :: applied
    else if arguments.size == 2 && (name == ``autoParam || name == ``optParam && view.isProposition [] arguments[0]!) then
      revised (plainApplication head arguments) (spell arguments[0]!)
    else if messageArguments name > 0 && arguments.size ≥ 2 + messageArguments name then
      revised (plainApplication head arguments) do
        if view.isProposition [] arguments[0]! then return erased
        labelled "panic" (arguments.toList.take 2 ++ arguments.toList.drop (2 + messageArguments name))
    else plainApplication head arguments
  plainApplication (head : Expr) (arguments : Array Expr) : SpellM String := do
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

/-- The numbers of the constants that the last shape mentions. -/
def mentions : SpellM (Array Nat) := do
  let view := (← read).1
  return (← get).mentioned.map fun name => (view.resolve name).headD view.world.undefined

/-- The shape of some terms, and the numbers of the constants that it mentions. -/
def shape (terms : List Expr) (asFirst := false) : SpellM String := do
  modify fun state => { signatures := state.signatures, asFirst }
  let roots ← terms.mapM spell
  return jsonList [quote ((← get).text ++ " ".intercalate roots), jsonNumbers (← mentions)]

def negated? (type : Expr) : Option Expr :=
  match type.consumeMData with
  | .app (.const ``Not _) claim => claim
  | .forallE _ claim (.const ``False _) _ => claim
  | .app (.app (.app (.const ``Ne levels) carrier) left) right => mkApp3 (.const ``Eq levels) carrier left right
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
  [quote tag, toString number, toString world.moduleOf[number]!, quote (world.constant number).name.toString]

/-- The hashes that Lake's traces are made from: of the source, the `.ilean`, and each part of the `.olean`. -/
def lakeHashes (olean source : System.FilePath) : IO (Array Nat) := do
  let mut hashes := #[hash (← IO.FS.readFile source).crlfToLf]
  for file in #[olean.withExtension "ilean"] ++ (← oleanParts olean) do
    hashes := hashes.push (← if ← file.pathExists then hash <$> IO.FS.readBinFile file else pure 0)
  return hashes.map (·.toNat)

/-- Prints a module's constants. Returns the numbers of all that they use, and of all that their shapes mention. -/
unsafe def printModule (view : View) (olean source : System.FilePath) :
    StateRefT Spelling IO (Array Nat × Array Nat) := do
  let module := view.world.contents view.module
  let ranges := rangesOf module
  let mut used := #[]
  let mut mentioned := #[]
  let mut number := view.world.modules[view.module]!.first
  let mut text := jsonList [quote "hashes", toString view.module, jsonNumbers (← lakeHashes olean source)]
  for info in module.constants do
    let inType := view.numbersOf info.type.getUsedConstants
    let inBody := view.numbersOf (bodyUses info)
    used := used ++ inType ++ inBody
    let scope := (view, universesOf info)
    let terms ← meaningTerms info scope
    let spelled ← shape terms false scope
    mentioned := mentioned ++ (← mentions scope)
    let first ← if (← get).differsFromFirst then shape terms true scope else pure "null"
    let mut negated := "null"
    if let some claim := negated? info.type then
      negated ← shape [claim] false scope
      used := used ++ (← mentions scope) -- `a ≠ b` denies an equation without naming `Eq`
    let typeAlone ← if (body? info).isSome && terms.length > 1 then shape [info.type] false scope else pure "null"
    let fields := [
      quote (kindOf info), jsonNumbers inType, jsonNumbers inBody,
      quote ((privateToUserName? info.name).getD info.name).toString, toString info.isUnsafe,
      (ranges[info.name]?.map jsonRanges).getD "null",
      spelled, first, negated, typeAlone]
    text := text.push '\n' ++ jsonList (view.world.identity "constant" number ++ fields)
    number := number + 1
  IO.println text
  return (used, mentioned)

def hasFlag (known : ByteArray) (number : Nat) (flag : UInt8) : Bool :=
  number < known.size && known.get! number &&& flag != 0

/-- Follows uses into dependencies, as far as they reach and are not yet known. Those `found` are always printed.
Returns the axioms among those that it followed. -/
def printReached (world : World) (project : Std.HashSet Name) (known : ByteArray) (printed found : Std.HashSet Nat)
    (start : Array Nat) : IO (Array Nat) := do
  let views := (Array.range world.modules.size).map world.view
  let mut axioms := #[]
  let mut seen : Std.HashSet Nat := Std.HashSet.ofArray #[world.undefined]
  let mut todo := start
  let mut text := ""
  repeat
    let some number := todo.back? | break
    todo := todo.pop
    if seen.contains number then continue
    seen := seen.insert number
    let module := world.moduleOf[number]!
    if printed.contains module then continue
    let isKnown := hasFlag known number 1 && !found.contains number
    if isKnown || project.contains world.modules[module]!.name then
      text := text ++ jsonList (world.identity "known" number)
    else
      let info := world.constant number
      let uses := views[module]?.map (·.numbersOf (info.type.getUsedConstants ++ bodyUses info)) |>.getD #[]
      todo := todo ++ uses
      if info matches .axiomInfo _ then axioms := axioms.push number
      let fields := [quote (kindOf info), jsonNumbers uses, toString info.isUnsafe]
      text := text ++ jsonList (world.identity "dependency" number ++ fields)
    text := text.push '\n'
  IO.print text
  return axioms

/-- Prints the shapes of constants in dependencies, and of all that those mention. It stops at what the caller
knows, and at the toolchain's own constants, which go by their names. -/
def printMeanings (world : World) (isToolchain : Name → Bool) (known : ByteArray) (start : Array Nat) :
    StateRefT Spelling IO Unit := do
  let views := (Array.range world.modules.size).map world.view
  let mut seen : Std.HashSet Nat := Std.HashSet.ofArray #[world.undefined]
  let mut todo := start
  repeat
    let some number := todo.back? | break
    todo := todo.pop
    if seen.contains number then continue
    seen := seen.insert number
    let module := world.moduleOf[number]!
    let some view := views[module]? | continue
    let info := world.constant number
    let mut fields := [quote "toolchain"]
    unless isToolchain world.modules[module]!.name do
      fields := [quote (kindOf info)]
      unless hasFlag known number 2 do
        let scope := (view, universesOf info)
        let constructors := if let .inductInfo type := info then type.ctors.map (quote ·.toString) else []
        fields := fields ++ [← shape (← meaningTerms info scope) false scope, jsonList constructors]
        todo := todo ++ (← mentions scope)
    IO.println (jsonList (world.identity "meaning" number ++ fields))

unsafe def run (arguments : List String) : IO Unit := do
  let sysroot ← findSysroot
  initSearchPath sysroot
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile arguments.head!) >>= fromJson?)
  let files := request.files.foldl (fun all (name, file) => all.insert name.toName ⟨file⟩) {}
  let locate := locate files (← getLibDir sysroot)
  let load := request.load.map String.toName
  let world ← World.restore request.index locate
  let restored := world.modules.size
  let world ← world.extend load locate
  if world.modules.size > restored && !world.modules.any (·.stray) then
    world.save request.grownIndex
    IO.println (jsonList [quote "index", toString world.moduleOf.size])
  let world ← world.extend (request.read.map (·.1.toName)) locate
  for number in List.range world.modules.size do
    let module := world.modules[number]!
    IO.println (jsonList [quote "module", quote module.name.toString, toString module.stray, jsonNumbers (world.importsOf number)])
  let read := request.read.map fun (name, source) => (world.moduleIndex[name.toName]!, files[name.toName]!, source)
  let workers ← (List.range request.workers).mapM fun worker => IO.asTask <| StateRefT'.run' (s := {}) do
    let mut results := #[]
    for position in (List.range read.size).filter (· % request.workers == worker) do
      let (module, olean, source) := read[position]!
      results := results.push (← printModule (world.view module) olean source)
    return results
  let mut used := #[]
  let mut mentioned := #[]
  for worker in workers do
    for result in ← IO.ofExcept worker.get do
      used := used ++ result.1
      mentioned := mentioned ++ result.2
  let searched := world.imported (load.toList.map (world.moduleIndex[·]!))
  let mut found := #[]
  for name in request.lookup do
    let numbers := (world.numbers.getD name.toName []).toArray.filter (searched.contains world.moduleOf[·]!)
    IO.println (jsonList [quote "found", quote name, jsonNumbers numbers])
    found := found ++ numbers
  let project := Std.HashSet.ofArray (request.project.map String.toName)
  let known ← IO.FS.readBinFile request.known
  let axioms ← printReached world project known (.ofArray (read.map (·.1))) (.ofArray found) (used ++ found)
  let foreign := mentioned.filter fun number =>
    number != world.undefined && !project.contains world.modules[world.moduleOf[number]!]!.name
  (printMeanings world (!files.contains ·) known (foreign ++ found ++ axioms)).run' {}
  IO.println (jsonList [quote "end"])

/-- Terms nest deeply, and only a thread of its own gets a stack of the size that was asked for. -/
unsafe def main (arguments : List String) : IO Unit := do
  IO.ofExcept (← IO.asTask (run arguments) .dedicated).get
