"""Which inputs to try. It knows what it tests only through `trials.Trials`."""
