"""Pure functions from evidence and plans to statuses, the DAG, tasks and findings."""
