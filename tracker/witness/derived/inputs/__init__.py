"""Building inputs that meet the premises."""
