"""Lean text that goes before a proof on Mathlib, so that tactics can compute what the evaluator computed."""

from pathlib import Path


def source(name: str) -> str:
    return "\n" + Path(__file__).with_name(f"{name}.lean").read_text("utf-8")
