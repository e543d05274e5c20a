"""Collects witnesses as ordinary tests."""
