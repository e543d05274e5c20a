"""Times `status` on a copy of a project, beside its floor. Medians of interleaved rounds.

python -m benchmarks.status_speed PROJECT [ROUNDS]
"""

import shutil
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import TOKENISE, Cost, measure, obligations, show, typical
from tracker.lean.lake.layout import read_layout
from tracker.project import find_project
from tracker.store.file_index import SETTLED_AFTER_NS

IMPORTS = "import networkx, rich.console, typer"


def main(original: Path, rounds: int) -> None:
    costs: dict[str, list[Cost]] = defaultdict(list)
    with TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns(".git", ".lake", ".obligations")
        project = shutil.copytree(original, Path(folder, "project"), symlinks=True, ignore=skipped)
        files = read_layout(find_project(project)).files
        for number in range(rounds):
            time.sleep(SETTLED_AFTER_NS / 1e9)  # until then, a copied or edited file is read by every command
            status = obligations(project, Path(folder, f"cache-{number}"), "status")
            costs["tokenising"].append(measure([sys.executable, "-c", TOKENISE], project))
            costs["importing"].append(measure([sys.executable, "-c", IMPORTS]))
            costs["cold"].append(measure(status))
            costs["nothing changed"].append(measure(status))
            with (project / files[len(files) // 2].file).open("a", encoding="utf-8") as file:
                file.write(f"\ntheorem added_{number} : True := trivial\n")
            costs["one file changed"].append(measure(status))
    floor = typical(costs["tokenising"])
    print(f"{len(files):,} files, {sum(source.content.count(10) for source in files):,} lines")
    for name, some in costs.items():
        show(name, typical(some), floor, "the floor")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
