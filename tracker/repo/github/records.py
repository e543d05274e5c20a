"""The parts of GitHub's answers that we read."""

from msgspec import Struct


class User(Struct, frozen=True):
    login: str = ""


class Post(Struct, kw_only=True):
    body: str | None = None
    user: User | None = None  # none for a deleted account
    author_association: str = ""

    @property
    def author(self) -> str:
        return self.user.login if self.user else ""


class Comment(Post, kw_only=True):
    id: int


class Issue(Post, kw_only=True):
    number: int
    title: str
    state: str
    state_reason: str | None = None
    assignees: list[User] | None = None
    pull_request: dict[str, object] | None = None

    @property
    def is_open(self) -> bool:
        return self.state == "open"
