"""One file's text to the declarations, holes and notations that it holds."""
