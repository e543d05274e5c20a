"""Prose briefs, as pasted from a web page, to the files of a mission."""
