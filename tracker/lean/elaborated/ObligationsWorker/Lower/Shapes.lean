import ObligationsWorker.Lower.Context

/-!
Checks that the libraries' types and primitives are what Python takes them for.

Declarations move between modules and change from version to version, so a name in a library is not enough.
`tracker/witness/derived/evaluate/theory.py` explains how shapes are written.
-/

open Lean Meta

namespace ObligationsWorker.Lower

def wordFor (type : Expr) : LowerM String := do
  let type ← unfoldType type
  if type.isProp then return "Prop"
  if type.isForall then return "Function"
  if type.isFVar then return "_"
  return (← typeName type).toString

/-- What a value of the type consists of, down to the types that Python already knows. -/
partial def contents (type : Expr) : LowerM String := do
  let type ← unfoldType type
  let .const name levels := type.getAppFn | wordFor type
  let .inductInfo info ← getConstInfo name | wordFor type
  if info.isRec || (← read).tables.types.contains name then return ← wordFor type
  let constructors ← info.ctors.mapM fun constructor => do
    forallTelescope (← instantiateForall (← inferType (.const constructor levels)) type.getAppArgs) fun fields _ => do
      let parts ← (← valuesAmong fields).toList.mapM fun field => do contents (← inferType field)
      return if parts.isEmpty then "()" else " ".intercalate parts
  return " | ".intercalate constructors

/-- A type that depends on a number is looked at for the number 1. -/
def shapeOfType (info : ConstantInfo) : LowerM String :=
  forallTelescopeReducing info.type fun parameters _ => do
    let arguments ← parameters.mapM fun parameter =>
      return if (← inferType parameter).isConstOf ``Nat then mkRawNatLit 1 else parameter
    contents (mkAppN (.const info.name (info.levelParams.map .param)) arguments)

def shapeOfPrimitive (info : ConstantInfo) : LowerM String :=
  forallTelescope info.type fun parameters result => do
    let types := (← typesAmong parameters).toList.map fun _ => "Type"
    let values ← (← valuesAmong parameters).toList.mapM fun parameter => do wordFor (← inferType parameter)
    return " ".intercalate (types ++ values ++ ["→", ← wordFor result])

/-- The tables, with the types that have their shape, and with the types and primitives that do not. -/
def checkShapes : LowerM Tables := do
  let fits (tables : Tables) (shapeOf : ConstantInfo → LowerM String) (name : Name) (shapes : Array String) :=
    shapes.anyM fun shape => do
      -- Only the types that a shape names are kept folded, so that a new theory changes no other's shapes.
      let types := .ofList (((shape.splitOn " ").map String.toName).filter tables.types.contains)
      withReader (fun context : Context => { context with tables := { tables with types } }) <|
        tryCatchThe Exception (do return shape == (← shapeOf (← getConstInfo name))) fun _ => pure false
  let mut tables := (← read).tables
  for (name, shapes) in tables.vocabulary.typeShapes do
    unless ← isLibrary name do continue
    if ← fits tables shapeOfType name shapes then tables := { tables with types := tables.types.insert name }
    else tables := { tables with misshapen := tables.misshapen.push name }
  for (name, shapes) in tables.vocabulary.primitiveShapes do
    unless ← isLibrary name do continue
    unless ← fits tables shapeOfPrimitive name shapes do tables := { tables with misshapen := tables.misshapen.push name }
  return tables

end ObligationsWorker.Lower
