"""Running the source of a witness again, with exact fractions and balls in place of floats."""
