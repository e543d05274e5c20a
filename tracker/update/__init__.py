"""After an edit in a project of statements and solutions, working out only what depends on it."""
