"""What `obligations witness` does."""
