"""Exact and interval arithmetic, and primes."""
