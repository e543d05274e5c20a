"""Git history and GitHub."""
