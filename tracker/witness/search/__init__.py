"""Looking for a counterexample: which inputs to try, and what each one shows."""
