"""The git checkout around a project: its commit, its web address, and links to its files."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from tracker.errors import InputError
from tracker.files import read_bytes
from tracker.git import open_repo, run_git
from tracker.project import CONFIG_FILE, Project

if TYPE_CHECKING:
    from git import Repo

_SCP_STYLE = re.compile(r"(?:[^/]*@)?(?P<host>[\w.-]+):(?!//)(?P<path>[^@]*)")
_OWNER_AND_NAME = re.compile(r"[\w-]+/[\w.-]+", re.ASCII)
_HOST_AND_PATH = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?(?:/[\w.~%+-]+)+", re.ASCII)
_FILE_VIEWS = {"codeberg.org": "src/commit", "bitbucket.org": "src"}


@dataclass(frozen=True)
class Checkout:
    root: Path  # the project's
    repo: "Repo | None"  # None without git or outside a repository
    prefix: str  # from the top of the repository to the project: empty, or ending in `/`
    head: str  # the full hash; empty before the first commit
    url: str  # such as https://github.com/owner/name; empty if unknown

    def blobs(self, commit: str) -> dict[str, str]:
        """The hash of each regular file of the project at a commit, by its path from the project root."""
        listing = run_git(self.repo, "ls-tree", "-r", "-z", "--full-tree", f"{commit}:{self.prefix}")
        entries = (entry.partition("\t") for entry in listing.split("\0") if entry.startswith("100"))
        return {path: about.rpartition(" ")[2] for about, _, path in entries}

    def is_committed(self, file: str) -> bool:
        """Whether a file is as the head commit has it. `git status` could run the checkout's filters."""
        if file not in self._committed:
            self._committed[file] = file in self._head_blobs and self._matches(file, self._head_blobs[file])
        return self._committed[file]

    def permalink(self, file: str, line: int = 0) -> str:
        """The file at the head commit, or nothing. The line is left out if the file has changed since."""
        if not self.url or file not in self._head_blobs:
            return ""
        view = _FILE_VIEWS.get(urlsplit(self.url).netloc, "blob")
        anchor = f"#L{line}" if line and self.is_committed(file) else ""
        return f"{self.url}/{view}/{self.head}/{quote(self.prefix + file, errors='surrogateescape')}{anchor}"

    @cached_property
    def is_shallow(self) -> bool:
        return run_git(self.repo, "rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def _head_blobs(self) -> dict[str, str]:
        return self.blobs(self.head) if self.head else {}

    @cached_property
    def _committed(self) -> dict[str, bool]:
        return {}

    def _matches(self, file: str, blob: str) -> bool:
        path = self.root / file
        if not path.is_file():
            return False
        content = read_bytes(path, file)
        algorithm = "sha1" if len(blob) == 40 else "sha256"
        return any(
            hashlib.new(algorithm, b"blob %d\0%b" % (len(stored), stored)).hexdigest() == blob
            for stored in (content, content.replace(b"\r\n", b"\n"))
        )


def open_checkout(project: Project) -> Checkout:
    repo = open_repo(project.root)
    configured = project.config.repository.strip()
    if _OWNER_AND_NAME.fullmatch(configured):
        configured = f"github.com/{configured}"
    if _HOST_AND_PATH.fullmatch(configured.rstrip("/")):
        configured = f"https://{configured}"
    url = web_url(configured or _remote(repo))
    if configured and not url:
        raise InputError(
            f"{CONFIG_FILE}: `repository` is no web address; write https://github.com/OWNER/NAME"
        )
    prefix = run_git(repo, "-C", str(project.root), "rev-parse", "--show-prefix")
    head = run_git(repo, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")
    return Checkout(project.root, repo, prefix, head, url)


def web_url(remote: str) -> str:
    """Where a browser finds a remote, without user name, token or query. Nothing for a local path."""
    if found := _SCP_STYLE.fullmatch(remote):
        remote = f"ssh://{found['host']}/{found['path'].lstrip('/')}"
    try:
        parts = urlsplit(remote)
        port = parts.port
    except ValueError:
        return ""
    on_the_web = parts.scheme in ("http", "https")
    if not on_the_web and parts.scheme not in ("ssh", "git", "git+ssh"):
        return ""
    host = (parts.hostname or "").replace("ssh.github.com", "github.com")
    address = (
        f"{host}{f':{port}' if port and on_the_web else ''}{parts.path.rstrip('/').removesuffix('.git')}"
    )
    return (
        f"{parts.scheme if on_the_web else 'https'}://{address}" if _HOST_AND_PATH.fullmatch(address) else ""
    )


def _remote(repo: "Repo | None") -> str:
    names = run_git(repo, "remote").split()
    if not names:
        return ""
    return run_git(repo, "remote", "get-url", "--", "origin" if "origin" in names else names[0])
