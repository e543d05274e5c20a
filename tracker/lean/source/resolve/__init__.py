"""Which declarations the names and notations in a declaration likely mean."""
