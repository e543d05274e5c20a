"""What there is to do, and who has claimed it."""
