"""Running witnesses in worker processes."""
