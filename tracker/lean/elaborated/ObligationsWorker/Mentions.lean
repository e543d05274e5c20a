import Lean

/-!
Says which constant each name or notation of a printed signature stands for, so that the pages can link it.
`mentions.py` is the other side.
-/

open Lean Widget

namespace ObligationsWorker.Mentions

/-- A token of a printed signature, by offsets in code points, and its constant. -/
structure Token where
  start : Nat
  stop : Nat
  constant : Name

structure OfDeclaration where
  name : String
  tokens : Array Token
  /-- The constants in the body of a definition, which the pages show as it is written. -/
  inBody : Array Name

structure Walk where
  offset : Nat := 0
  /-- The subterms that have their token already. -/
  done : Std.HashSet Nat := {}
  tokens : Array Token := #[]

def headOf : Elab.Info → Option Name
  | .ofTermInfo info => info.expr.consumeMData.getAppFn.constName?
  | .ofDelabTermInfo info => info.expr.consumeMData.getAppFn.constName?
  | .ofFieldInfo info => some info.projName
  | _ => none

/-- An application gets the first token that it prints itself, which is its name or opens its notation. -/
partial def walk (infos : PrettyPrinter.InfoPerPos) (subterm : Option (Nat × Name)) :
    TaggedText (Nat × Nat) → StateM Walk Unit
  | .append parts => parts.forM (walk infos subterm)
  | .tag (position, _) inner =>
    match infos.get? position with
    | some info => walk infos ((headOf info).map (position, ·)) inner
    | none => walk infos subterm inner
  | .text text => modify fun state => Id.run do
    let after := { state with offset := state.offset + text.length }
    let some (position, constant) := subterm | return after
    let characters := text.toList
    let rest := characters.dropWhile fun c => c.isWhitespace || "().@".toList.contains c
    let token := rest.takeWhile fun c => !c.isWhitespace && c != ')'
    if token.isEmpty || state.done.contains position then return after
    let start := state.offset + characters.length - rest.length
    return { after with
      done := state.done.insert position
      tokens := state.tokens.push { start, stop := start + token.length, constant } }

def ofDeclaration (name : String) (info : ConstantInfo) (signature : FormatWithInfos) (width : Nat) :
    OfDeclaration where
  name
  tokens := ((walk signature.infos none (TaggedText.prettyTagged signature.fmt (w := width))).run {}).2.tokens
  inBody := match info with
    | .defnInfo definition => definition.value.getUsedConstants
    | _ => #[]

/-- Each constant is spelled once, with its module, and is known elsewhere by its position. -/
def encode (env : Environment) (found : Array OfDeclaration) : Json := Id.run do
  let mut positions : Std.HashMap Name Nat := {}
  let mut constants : Array (String × String) := #[]
  let mut declarations : Array (String × Json) := #[]
  for declaration in found do
    let inBody := declaration.inBody.filter fun name => !name.isInternalDetail
    for name in declaration.tokens.map (·.constant) ++ inBody do
      unless positions.contains name do
        let module := (env.getModuleIdxFor? name).bind (env.header.moduleNames[·.toNat]?)
        positions := positions.insert name constants.size
        constants := constants.push ((module.getD .anonymous).toString, ((privateToUserName? name).getD name).toString)
    let tokens := declaration.tokens.map fun token => #[token.start, token.stop, positions[token.constant]!]
    declarations := declarations.push
      (declaration.name, Json.mkObj [("tokens", toJson tokens), ("in_body", toJson (inBody.map (positions[·]!)))])
  return Json.mkObj [("constants", toJson constants), ("declarations", Json.mkObj declarations.toList)]

end ObligationsWorker.Mentions
