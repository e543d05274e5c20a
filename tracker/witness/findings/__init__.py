"""Statements that say nothing, or not what was meant. Each kind that needs values or the source has a module.

Those that Lean sees in the elaborated statement alone are in `lean/elaborated/ObligationsWorker/Inspect/`.
"""
