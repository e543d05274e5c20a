"""What a statement says, as digests."""

ALGORITHM = 1
