"""Writing corrections into the files of a plan, and changing nothing else in them."""
