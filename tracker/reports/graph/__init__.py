"""The DAG as a picture. An arrow leads from a node to one that uses it, as in a blueprint."""
