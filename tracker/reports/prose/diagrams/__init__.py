"""Commutative diagrams. One that uses anything not known here is shown as source, never drawn in part."""
