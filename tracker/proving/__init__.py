"""Whether a proof counts, and how an answer gets into its module without loss."""
