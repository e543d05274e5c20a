"""Views of a snapshot. A report shows statuses and never works them out."""
