"""The one place that runs git."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from git import Repo

# A checkout's own configuration can name programs: for watching files, for checking signatures, and for
# fetching the objects that a partial clone lacks.
_RUN_NOTHING = {
    "GIT_CONFIG_PARAMETERS": "'core.fsmonitor=false' 'log.showSignature=false'",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
}
_FETCH_SECONDS = 300


def open_repo(folder: Path) -> "Repo | None":
    """The repository around a folder, set up to fetch nothing. None where git or a repository is absent."""
    try:
        import git  # fails where the program is missing
    except ImportError:
        return None
    try:
        repo = git.Repo(folder, search_parent_directories=True, expand_vars=False)
    except (git.GitError, OSError, ValueError):
        return None
    repo.git.update_environment(**_RUN_NOTHING)
    return repo if run_git(repo, "rev-parse", "--is-inside-work-tree") == "true" else None


def run_git(repo: "Repo | None", *arguments: str) -> str:
    """What a git command prints, or nothing if it fails."""
    if repo is None:
        return ""
    code, output, _ = repo.git.execute(
        [repo.git.GIT_PYTHON_GIT_EXECUTABLE, *arguments], with_extended_output=True, with_exceptions=False
    )
    return "" if code else str(output)


def fetch_commit(repo: "Repo", commit: str) -> None:
    """From `origin`, with the checkout's own settings and credentials. A failure leaves the commit absent."""
    import git

    # A depth would cut short the history of a full clone.
    depth = ["--depth=1"] * (run_git(repo, "rev-parse", "--is-shallow-repository") == "true")
    limit = None if sys.platform == "win32" else _FETCH_SECONDS  # GitPython has none there
    with suppress(git.GitCommandError):
        git.Git(repo.working_dir).fetch(
            "--quiet", "--no-tags", *depth, "--", "origin", commit, kill_after_timeout=limit
        )


def is_tracked(directory: Path) -> bool:
    """Whether git tracks a file in it other than its `.gitignore`, whoever owns the repository.

    Every command asks this of its cache, so it does without GitPython, which is slow to import.
    """
    if (program := shutil.which("git")) is None:
        return False
    command = [program, "-c", "safe.directory=*", "ls-files", "--recurse-submodules"]
    places = {(directory.parent, directory.name), (directory.resolve().parent, directory.resolve().name)}
    return any(
        subprocess.run(
            [*command, "--", f":(literal,icase){name}", f":(exclude,literal){name}/.gitignore"],
            cwd=parent,
            env=os.environ | _RUN_NOTHING,
            capture_output=True,
            check=False,
        ).stdout
        for parent, name in places
    )
