"""Whose markers count. Anyone can open an issue with one in it."""

from contextlib import suppress
from functools import cached_property
from urllib.parse import quote

from msgspec import Struct

from tracker.repo.github.api import Api, RefusedError
from tracker.repo.github.records import Post, User

WORKFLOW_BOT = "github-actions[bot]"  # the author behind every workflow's own token
_INSIDERS = ("OWNER", "MEMBER", "COLLABORATOR")


class _Access(Struct):
    permission: str


class _Viewer(Struct):
    viewer: User


class _ViewerAnswer(Struct):
    data: _Viewer | None = None


class Authors:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._can_push: dict[str, bool | None] = {}

    def is_own(self, post: Post) -> bool:
        """Whether this token wrote it."""
        if not (post.author and self._api.has_token):
            return False
        if self._user or not post.author.endswith("[bot]"):
            return post.author == self._user
        return post.author == self._app

    def is_trusted(self, post: Post) -> bool:
        """Whether this token, one of the repository's workflows or a maintainer wrote it."""
        if post.author == WORKFLOW_BOT or post.author_association == "OWNER" or self.is_own(post):
            return True
        # The association is only second best: it counts members who cannot push, and misses private ones.
        can_push = self._asked_can_push(post.author)
        return post.author_association in _INSIDERS if can_push is None else can_push

    def _asked_can_push(self, login: str) -> bool | None:
        if login and self._api.has_token and login not in self._can_push:
            self._can_push[login] = None
            with suppress(RefusedError):
                access = self._api.get(self._api.url(f"collaborators/{quote(login)}/permission"), _Access)
                self._can_push[login] = access.permission in ("admin", "write")
        return self._can_push.get(login)

    @cached_property
    def _user(self) -> str:
        """Empty for the token of a workflow or an app, which may not ask."""
        with suppress(RefusedError):
            return self._api.get(f"{self._api.root}/user", User).login
        return ""

    @cached_property
    def _app(self) -> str:
        with suppress(RefusedError):
            if data := self._api.query("{ viewer { login } }", _ViewerAnswer).data:
                return data.viewer.login
        return WORKFLOW_BOT
