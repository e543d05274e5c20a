"""`mcp`: the loop from a task to a proof, served to an agent."""
