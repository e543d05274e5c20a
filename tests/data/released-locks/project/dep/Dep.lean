def Goal (n : Nat) : Prop := n < 5
theorem theirs : Goal 1 := by unfold Goal; omega
