"""leanblueprint's LaTeX and LeanArchitect's attributes, as one plan."""
