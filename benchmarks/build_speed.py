"""Times what `obligations build` adds to `lake build`, on a copy of a project.

python -m benchmarks.build_speed PROJECT
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import measure, obligations, typical

ROUNDS = 5


def main(original: Path) -> None:
    with TemporaryDirectory() as folder:
        project = shutil.copytree(original, Path(folder, "project"), symlinks=True)
        shutil.rmtree(project / ".lake/build", ignore_errors=True)
        build = obligations(project, Path(folder, "cache"), "build")
        clean = measure(["lake", "build"], project).seconds
        reading = measure(build).seconds
        rounds = [(measure(["lake", "build"], project), measure(build)) for _ in range(ROUNDS)]
    lake, ours = (typical(list(costs)).seconds for costs in zip(*rounds, strict=True))
    print(f"clean `lake build`                {clean:6.1f} s")
    print(f"first `obligations build` after   {reading:6.1f} s, {reading / clean:.1%} of it")
    print(f"nothing changed: `lake build`     {lake:6.2f} s")
    print(f"nothing changed: ours             {ours:6.2f} s, {ours - lake:.2f} s more")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
