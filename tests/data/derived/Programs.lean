import Lean.Elab.BuiltinTerm
import Std.Data.HashMap
import Std.Data.HashSet
import Std.Data.TreeMap

/-!
Programs and their specifications. Each name starts with what its derived witness must say.

Where a statement is proved by `native_decide`, Lean's own code vouches for the values in it.
-/

/-! ## A missing value costs only the cases that need it -/

opaque secret : Nat
opaque describe : Nat → String
def next (n : Nat) : Except String Nat := do
  if n = 0 then throw s!"cannot start at {n}"
  return n + 1
def checked (n : Nat) : Except String Nat := do
  if n % 2 = 0 then throw ("even: " ++ describe n)
  return n
def mostly (n : Nat) : Nat := if n = 3 then secret else n
def unfinished : Nat → Nat
  | 0 => 1
  | _ + 1 => sorry
def hidden (n : Nat) : Except Unit Nat := Id.run do return (← next n |>.mapError fun _ => ()).map (· + secret)

theorem refuted_error_text (n m : Nat) (h : next n = .ok m) : m = n := sorry
theorem refuted_unread_message (n : Nat) : (checked n).toBool := sorry
theorem unsupported_read_message (n : Nat) : checked (2 * n) ≠ .error "even: " := sorry
theorem refuted_other_branch (n : Nat) : mostly n < 5 := sorry
theorem supported_missing_branch (n : Nat) : mostly n = n := sorry
theorem refuted_finished_branch (n : Nat) : unfinished n = 0 := sorry
theorem unsupported_unfinished_branch (n : Nat) : unfinished (n + 1) = 0 := sorry
theorem unsupported_under_a_monad (n : Nat) : hidden (n + 1) = .ok 0 := sorry

/-! ## Strings, characters and bytes -/

def shout (s : String) : String := s ++ "!"
def depth (s : String) : Int := s.foldl (fun n c => if c = '(' then n + 1 else if c = ')' then n - 1 else n) 0
def isKeyword (s : String) : Bool := s == "while" || s == "return"
def checksum (data : ByteArray) : UInt32 := data.foldl (fun sum byte => sum * 31 + byte.toUInt32) 0

theorem refuted_shout (s : String) : (shout s).length = s.length := sorry
theorem refuted_wide_character (s : String) : s.utf8ByteSize = s.length := sorry
theorem refuted_own_character (s : String) : -2 ≤ depth s := sorry
theorem refuted_own_word (s : String) (h : isKeyword s) : s.length = 5 := sorry
theorem refuted_printed_number (n : Nat) : (toString n).length < 3 := sorry
theorem refuted_parsed (s : String) (n : Nat) (h : s.toNat? = some n) : toString n = s := sorry
theorem refuted_split (s : String) : (s.splitOn ",").length ≤ 2 := sorry
theorem refuted_trimmed (s : String) : s.trimAscii.toString = s := sorry
theorem refuted_upper (c : Char) : c.toUpper.toLower = c := sorry
theorem refuted_checksum (data : ByteArray) (h : checksum data = 0) : data.size = 0 := sorry
theorem refuted_repr (l : List Nat) : (reprStr l).length < 8 := sorry
theorem refuted_pieces (s : String) : (s.split ' ').toList.length < 3 := sorry
theorem refuted_signed (x : Int8) (h : x < 0) : 0 < -x := sorry
theorem supported_joined (s : String) : ",".intercalate (s.splitOn ",") = s := sorry
theorem supported_printed (n : Int) : (toString n).toInt? = some n := sorry
theorem supported_bytes_of_text (s : String) : String.fromUTF8? s.toUTF8 = some s := sorry
theorem supported_string_values :
    "é" < "€" ∧ "a😀".length = 2 ∧ Char.ofNat 0xD800 = '\x00' ∧ "a-b".replace "-" "€" = "a€b"
      ∧ String.fromUTF8? ⟨#[0xED, 0xA0, 0x80]⟩ = none ∧ toString [1, 2] = "[1, 2]"
      ∧ reprStr ("é\n", some (-1 : Int)) = "(\"é\\n\", some (-1))" := by native_decide
theorem supported_machine_values :
    (1 : UInt8) <<< 9 = 2 ∧ (7 : UInt16) / 0 = 0 ∧ (7 : UInt32) % 0 = 7 ∧ (0 : UInt64) - 1 = ~~~0
      ∧ (-128 : Int8) / -1 = -128 ∧ (300 : UInt32).toUInt8 = 44 := by native_decide

/-! ## Loops and monads -/

def total (n : Nat) : Nat := Id.run do
  let mut sum := 0
  for i in 0...n do sum := sum + i
  return sum
def ranges (n : Nat) : List Nat := Id.run do
  let mut seen := []
  for i in 1...=n do seen := i :: seen
  for i in 1<...n do seen := i :: seen
  for i in *...n do seen := i :: seen
  for i in [0:n:2] do seen := i :: seen
  for i in (3 : UInt8)...* do
    if i > 3 then break
    seen := i.toNat :: seen
  for i in #[7, 8, 9][1:] do seen := i :: seen
  for c in "ab".chars do seen := c.toNat :: seen
  return seen.reverse ++ (2...n).toList
def halvings (n : Nat) : Nat := Id.run do
  let mut (k, count) := (n, 0)
  while k > 1 do
    k := k / 2
    count := count + 1
  return count
def digitCount (n : Nat) : Nat := Id.run do
  let mut (k, count) := (n, 0)
  repeat
    k := k / 10
    count := count + 1
  until k = 0
  return count
def spin (n : Nat) : Nat := Id.run do
  let mut k := n
  while k ≠ 0 do k := k + 1
  return k
partial def collatz (n : Nat) : Nat := if n ≤ 1 then 0 else 1 + collatz (if n % 2 = 0 then n / 2 else 3 * n + 1)
def search (n : Nat) : Option Nat := if n % 7 = 0 then some n else search (n + 1)
partial_fixpoint
def withdraw (amounts : List Nat) : StateT Nat (ExceptT String (ReaderM Nat)) Unit := do
  for amount in amounts do
    if amount > (← read) then continue
    try
      if amount > (← get) then throw s!"{amount} is too much"
      modify (· - amount)
    catch _ => return
unsafe def forged (_ : Nat) : Nat := 0
@[implemented_by forged] opaque foreign : Nat → Nat
def squares : Array Nat := (Array.range 2000).map fun n => n * n

theorem refuted_range (n : Nat) : 2 * total n = n * (n + 1) := sorry
theorem refuted_while (n : Nat) : 2 ^ halvings n ≤ n := sorry
theorem refuted_repeat (n : Nat) : 10 ^ (digitCount n - 1) ≤ n := sorry
theorem refuted_partial (n : Nat) : collatz n < 100 := sorry
theorem refuted_fixpoint (n : Nat) : search n ≠ some (n + 6) := sorry
theorem refuted_monad (amounts : List Nat) : ((withdraw amounts).run 9 |>.run.run 5).toOption ≠ some ((), 0) := sorry
theorem refuted_table (n : Fin 2000) : squares[n.val]! ≠ 49 := sorry
theorem supported_range (n : Nat) : 2 * total (n + 1) = n * (n + 1) := sorry
theorem supported_ranges : ranges 3 = [1, 2, 3, 2, 0, 1, 2, 0, 2, 3, 8, 9, 97, 98, 2] := by native_decide
theorem inconclusive_endless : spin 1 = 1 := sorry
theorem unsupported_foreign_code (n : Nat) : foreign n = 1 := sorry

/-! ## Long inputs, and premises that chance would not meet -/

def runLengths : List Nat → List (Nat × UInt8)
  | [] => []
  | x :: rest => match runLengths rest with
    | (y, count) :: runs => if x = y then (y, count + 1) :: runs else (x, 1) :: (y, count) :: runs
    | [] => [(x, 1)]
def header (data : ByteArray) : Except String (Nat × Nat) :=
  if data.size < 2 then throw "too short" else return (data[0]!.toNat * 256 + data[1]!.toNat, data.size - 2)

theorem refuted_long_array (a : Array Int) (h : 8 ≤ a.size) : (a.set! 7 5)[7]! = 6 := sorry
theorem refuted_long_list (l : List Nat) (h : 7 ≤ l.length) : l.sum = 0 := sorry
theorem refuted_given_length (l : List Nat) (h : l.length = 100) : l.sum = 0 := sorry
theorem refuted_long_run (l : List Nat) : ∀ run ∈ runLengths l, run.2 ≠ 0 := sorry
theorem refuted_sorted (l : List Int) (h : l.Pairwise (· < ·)) (k : 9 ≤ l.length) : 0 ≤ l.sum := sorry
theorem refuted_distinct (l : List Nat) (h : l.Nodup) (k : 8 ≤ l.length) : l.Pairwise (· < ·) := sorry
theorem refuted_permutation (a b : List Nat) (h : a.Perm b) (k : 5 ≤ a.eraseDups.length) : a = b := sorry
theorem refuted_member (x : Nat) (l : List Nat) (h : x ∈ l) (k : 5 ≤ l.eraseDups.length) : l.idxOf x < 3 := sorry
theorem refuted_named_result (data : ByteArray) (size rest : Nat) (h : header data = .ok (size, rest)) :
    size ≤ 60000 := sorry
theorem supported_named_result (data : ByteArray) (size rest : Nat) (h : .ok (size, rest) = header data) :
    rest + 2 = data.size := sorry
theorem refuted_vector (v : Vector Nat 12) : v[0] ≤ v[11] := sorry
theorem supported_vector (v : Vector Bool 5) : v.toList.length = 5 := by simp
theorem supported_deep_lists (f : Unit → Unit → List Bool) : (f () ()).length < 3 ∨ True := .inr trivial
theorem supported_other_entries (a : List (Fin 9)) (b : List (Fin 2)) : a = a ∧ ∀ x ∈ b, x.val < 2 := by simp

/-! ## Maps and sets -/

def tally (words : List String) : Std.HashMap String Nat :=
  words.foldl (fun counts word => counts.insert word (counts.getD word 0 + 1)) ∅

theorem refuted_tally (words : List String) : (tally words).size = words.length := sorry
theorem refuted_hash_map (m : Std.HashMap Nat Nat) (k : Nat) : (m.insert k 0).size = m.size + 1 := sorry
theorem refuted_hash_order (s : Std.HashSet Nat) : s.toList.Pairwise (· < ·) := sorry
theorem refuted_tree_map (m : Std.TreeMap Int Bool) (k : Int) : (m.erase k).size = m.size := sorry
theorem refuted_any_order (cmp : Nat → Nat → Ordering) [Std.TransCmp cmp] (m : Std.TreeMap Nat Nat cmp) :
    m.keys.Pairwise (· < ·) := sorry
theorem supported_tree_keys (m : Std.TreeMap Nat Nat) : m.keys.Pairwise (· < ·) := sorry
theorem supported_hash_map (m : Std.HashMap String Nat) (k : String) : (m.insert k 1)[k]? = some 1 := by simp
def hashes := [hash "", hash "abc", hash "more than eight bytes: é", hash (1, 2), hash "abcdefgh".toUTF8]
theorem supported_hashes : hashes = by_elab return Lean.toExpr hashes := by native_decide

/-! ## Floats -/

theorem refuted_float_sum (a b c : Float) : a + b + c = a + (b + c) := sorry
theorem refuted_not_a_number (x : Float) : x == x := sorry
theorem refuted_signed_zero (a b : Float) (h : a == b) : a = b := sorry
theorem supported_float_product (a b : Float) : a * b = b * a := sorry
theorem supported_float_values :
    (0.1 + 0.2 : Float) = 0.30000000000000004 ∧ (0 / 0 : Float).toBits = 0x7FF8000000000000 ∧ (-1 / 0 : Float) < -1e308
      ∧ (-0.5 : Float).ceil = -0.0 ∧ (2.5 : Float).round = 3 ∧ (-1 : Float).sqrt.isNaN ∧ (300.7 : Float).toUInt8 = 255
      ∧ (0.1 + 0.2 : Float32) = 0.3 ∧ (3e38 * 2 : Float32) = 1 / 0 ∧ (2 : Float) ^ (3 : Float) = 8
      ∧ toString [(1.5 : Float), -1 / 0, 0 / 0] = "[1.500000, -inf, NaN]" := by native_decide

/-! ## Inductive predicates -/

inductive IsEven : Nat → Prop
  | zero : IsEven 0
  | step : IsEven n → IsEven (n + 2)
inductive Ascending : List Nat → Prop
  | nil : Ascending []
  | one : Ascending [a]
  | cons : a ≤ b → Ascending (b :: rest) → Ascending (a :: b :: rest)
inductive Tree | leaf | node (left : Tree) (key : Nat) (right : Tree)
def Tree.keys : Tree → List Nat | leaf => [] | node l k r => l.keys ++ k :: r.keys
inductive Tree.Ordered : Tree → Prop
  | leaf : Ordered leaf
  | node : (∀ x ∈ l.keys, x ≤ k) → (∀ x ∈ r.keys, k < x) → Ordered l → Ordered r → Ordered (node l k r)
inductive Linked : Fin 4 → Fin 4 → Prop
  | edge : Linked 0 1
  | other : Linked 1 2
  | symm : Linked a b → Linked b a
  | trans : Linked a b → Linked b c → Linked a c
inductive Square : Nat → Prop | of (n : Nat) : Square (n * n)
inductive Same : Nat → Nat → Prop | refl : Same n n
inductive Never : Nat → Prop | again : Never n → Never n
inductive Unreached : Nat → Prop | far (n : Nat) : 10 ^ 30 < n * n ∧ n % 1000003 = 77 → Unreached 0
inductive Command | step | both (first second : Command)
inductive Runs : Command → Nat → Nat → Prop
  | step : Runs .step s (s + 1)
  | both : Runs a s t → Runs b t u → Runs (.both a b) s u

theorem refuted_relation (c : Command) (s t : Nat) (h : Runs c s t) : t ≤ s + 1 := sorry
theorem refuted_even (n : Nat) (h : IsEven n) : n % 4 = 0 := sorry
theorem refuted_ascending (l : List Nat) (h : Ascending l) (k : 6 ≤ l.length) : l.Nodup := sorry
theorem refuted_search_tree (t : Tree) (h : t.Ordered) : t.keys.Nodup := sorry
theorem refuted_square (n : Nat) (h : Square n) : n < 30 := sorry
theorem refuted_cycle : Never 3 := sorry
theorem refuted_lexicographic (a b : List Nat) (h : a < b) : a.length ≤ b.length := sorry
theorem supported_even (n : Nat) : IsEven n ↔ n % 2 = 0 := sorry
theorem supported_ascending (l : List Nat) : Ascending l ↔ l.Pairwise (· ≤ ·) := sorry
theorem supported_repeated_variable (a b : Nat) : Same a b ↔ a = b := sorry
theorem supported_linked : Linked 2 1 := .symm .other
theorem inconclusive_far_derivation : Unreached 0 := .far (1000003 * 10 ^ 12 + 77) (by decide)

/-! ## Types with indices, and functions that take a proof -/

inductive Vec (α : Type) : Nat → Type
  | nil : Vec α 0
  | cons : α → Vec α n → Vec α (n + 1)
def Vec.toList : Vec α n → List α | nil => [] | cons a v => a :: v.toList
inductive Kind | number | truth
inductive Typed : Kind → Type
  | number (n : Nat) : Typed .number
  | isZero : Typed .number → Typed .truth
  | choice : Typed .truth → Typed k → Typed k → Typed k
def Typed.size : Typed k → Nat | number _ => 1 | isZero a => a.size + 1 | choice a b c => a.size + b.size + c.size
inductive Rope : Nat → Type
  | leaf : Rope 1
  | join : Rope m → Rope n → Rope (m + n)
def Rope.leaves : Rope n → Nat | leaf => 1 | join a b => a.leaves + b.leaves
inductive Flag : Bool → Type | up : Flag true

theorem refuted_indexed (n : Nat) (v : Vec Nat n) : v.toList.sum < 1 ∨ n < 3 := sorry
theorem refuted_typed_term (t : Typed .number) : t.size < 4 := sorry
theorem refuted_empty_index : ∃ f : Flag false, f = f := sorry
theorem refuted_function_of_proof (f : (n : Nat) → n < 3 → Nat) : f 0 (by decide) = f 1 (by decide) := sorry
theorem supported_indexed (n : Nat) (v : Vec Bool n) : v.toList.length = n := by induction v <;> simp [Vec.toList, *]
theorem supported_typed_term (t : Typed .truth) : 1 < t.size := sorry
theorem supported_computed_index (n : Nat) (r : Rope n) : r.leaves = n := by induction r <;> simp [Rope.leaves, *]
theorem supported_only_index (b : Bool) (f : Flag b) : b = true := by cases f; rfl
theorem unsupported_functions_of_nothing (f g : 1 = 2 → Nat) : f = g := funext nofun

/-! ## Lists that premises shape -/

theorem refuted_sorted_by_key (l : List (Nat × Int)) (h : l.Pairwise fun a b => a.2 < b.2) : l.length < 7 := sorry
theorem refuted_two_permutations (a b c : List Int) (h : a.Perm b) (k : c.Perm b) (n : a.Nodup) (long : 4 < a.length) :
    a = c ∨ a = b := sorry
theorem refuted_rare_member (x : Nat) (a : Array Nat) (big : 1000 < x) (h : x * x + 7 ∈ a.toList) : a.size < 3 := sorry
theorem supported_sorted_copy (a b : List Nat) (h : a.Perm b) (s : a.Pairwise (· ≤ ·)) (t : b.Pairwise (· ≤ ·)) : a = b := sorry
