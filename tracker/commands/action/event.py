"""What started the workflow, and which commit that is to be compared with."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.commands.action.runner import variable
from tracker.errors import InputError
from tracker.files import read_bytes
from tracker.git import run_git
from tracker.repo.checkout import Checkout


class _Repository(Struct):
    full_name: str = ""
    default_branch: str = ""


class _Side(Struct):
    sha: str
    repo: _Repository | None = None  # none for a fork that has been deleted


class PullRequest(Struct):
    number: int
    base: _Side
    head: _Side

    @property
    def is_from_fork(self) -> bool:
        return self.head.repo is None or self.head.repo.full_name != variable("GITHUB_REPOSITORY")


class _MergeGroup(Struct):
    base_sha: str


class Event(Struct):
    pull_request: PullRequest | None = None
    merge_group: _MergeGroup | None = None
    before: str = ""
    repository: _Repository | None = None

    def base(self, checkout: Checkout) -> str:
        """The commit that the change is made to; empty where there is none, as on a branch's first push."""
        if pull := self.pull_request:
            # The event's own base can be older than the one that GitHub merged the pull request into.
            header = run_git(checkout.repo, "cat-file", "commit", "HEAD").partition("\n\n")[0]
            parents: list[str] = re.findall(r"^parent (\w+)$", header, re.MULTILINE)
            return parents[0] if parents[1:] == [pull.head.sha] else pull.base.sha
        if self.merge_group:
            return self.merge_group.base_sha
        return self.before if self.before.strip("0") else ""

    def is_default_branch(self, checkout: Checkout) -> bool:
        """Also that the workflow has not checked out something else."""
        branch = self.repository.default_branch if self.repository else ""
        return (
            self.pull_request is None
            and variable("GITHUB_REF") == f"refs/heads/{branch}"
            and variable("GITHUB_SHA") == checkout.head
        )


def read_event() -> Event:
    if variable("GITHUB_EVENT_NAME") == "pull_request_target":
        raise InputError(
            "`pull_request_target` would run a pull request's code with the repository's rights;"
            " use `pull_request`"
        )
    file = variable("GITHUB_EVENT_PATH")
    try:
        return msgspec.json.decode(read_bytes(Path(file), file), type=Event)
    except msgspec.DecodeError as error:
        raise InputError(f"{file}: not an event as GitHub writes them ({error})") from None
