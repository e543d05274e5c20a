"""The one LaTeX parser and macro expander, for plans and for pages. It knows nothing of either."""
