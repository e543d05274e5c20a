"""What each command does from start to end, callable without the command line."""
