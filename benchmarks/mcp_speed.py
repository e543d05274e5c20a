"""What a warm `mcp` takes to test a new statement on Mathlib, beside `lake env lean` on the same file.

python -m benchmarks.mcp_speed MATHLIB [IMPORT]

By default the statements import the project's own small module, and so a part of Mathlib.
"""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mcp import Client, StdioServerParameters

from benchmarks.mathlib_project import write_project
from benchmarks.timing import obligations

WARM_UP = "(x : ℝ) (h : 1 ≤ x) : 0 ≤ Real.log x"
STATEMENTS = (
    "(a b : ℕ) (h : a ≤ b) : a * a ≤ b * b",
    "(a b : ℕ) : a - b + b = a",
    "(x : ℝ) (h : 0 < x) : Real.log x ≤ x - 1",
    "(x : ℝ) : Real.sqrt (x ^ 2) = x",
    "(x y : ℝ) : 2 * x * y ≤ x ^ 2 + y ^ 2",
    "(n : ℕ) : 2 * ∑ i ∈ Finset.range (n + 1), i = n * (n + 1)",
    "(s t : Finset ℕ) : (s ∪ t).card = s.card + t.card",
    "(l : List ℕ) : l.reverse.sum = l.sum",
    "(x : ℝ) : x + 1 ≤ Real.exp x",
)


def lean_seconds(root: Path, text: str) -> float:
    (file := root.with_name("Statement.lean")).write_text(text, "utf-8")
    start = time.monotonic()
    subprocess.run(["lake", "env", "lean", file], cwd=root, capture_output=True, check=True)
    return time.monotonic() - start


async def compare(root: Path, cache: Path, module: str) -> None:
    program, *arguments = obligations(root, cache, "mcp")
    async with Client(StdioServerParameters(command=program, args=arguments, env=dict(os.environ))) as client:
        shares = []
        for statement in (WARM_UP, *STATEMENTS):
            text, start = f"import {module}\ntheorem new {statement} := sorry\n", time.monotonic()
            answer = await client.call_tool("test_statement", {"text": text})
            ours = time.monotonic() - start
            if answer.is_error or not answer.structured_content["derived"]:
                sys.exit(str(answer.content))
            lean, outcome = lean_seconds(root, text), answer.structured_content["derived"][0]["outcome"]
            shares.append(ours / lean)
            print(
                f"{ours:6.2f} s, Lean {lean:5.2f} s, {ours / lean:4.0%}  {outcome:10}{statement}", flush=True
            )
    print(f"once warm: median {median(shares[1:]):.0%} of Lean's time, worst {max(shares[1:]):.0%}")


def main(mathlib: Path, module: str) -> None:
    with TemporaryDirectory() as folder:
        root, cache = write_project(Path(folder, "project"), mathlib), Path(folder, "cache")
        subprocess.run(obligations(root, cache, "build"), check=True)
        asyncio.run(compare(root, cache, module))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "P")
