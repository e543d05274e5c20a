"""Statements, titles and READMEs as HTML, with their formulas as MathML."""
