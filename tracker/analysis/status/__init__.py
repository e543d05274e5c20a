"""From evidence to each declaration's status, and the reasons for it."""
