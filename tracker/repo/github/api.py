"""GitHub's REST API: one request at a time, within its limits, and the token to one host only."""

import re
import time
from collections.abc import Iterator, Mapping
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests

from tracker import __version__
from tracker.errors import InputError
from tracker.reports.console import warn

T = TypeVar("T")

PUBLIC_API = "https://api.github.com"
TIMEOUT_SECONDS = 30.0
SECONDS_BETWEEN_WRITES = 1.0
MAX_WAIT_SECONDS = 300
MAX_PAGES = 2_000
_ATTEMPTS = 4
_MAX_REDIRECTS = 5
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Accept": "application/vnd.github+json",
    "User-Agent": f"lean-obligations/{__version__}",
    "X-GitHub-Api-Version": "2022-11-28",
}
_REMEDIES = {
    401: "the token is wrong or has expired; set GITHUB_TOKEN to a current one",
    403: "give the token access to the repository's issues or pull requests",
    404: "check the repository's name, and that GITHUB_TOKEN is set and can see it",
    410: "switch on the repository's issues or, if they are on, upgrade obligations",
}


class GitHubError(InputError):
    """A request that did not succeed."""


class RefusedError(GitHubError):
    """GitHub answered no, and would again."""


class UncertainError(GitHubError):
    """A creation that got no clear answer: it may have taken effect, so it must not simply be sent again."""


class _Message(msgspec.Struct):
    message: str = ""


class Api:
    def __init__(self, root: str, token: str, repository: str) -> None:
        self.root = root.strip().rstrip("/")
        self.repository = repository
        self._token = token.strip()
        self._origin = _origin(self.root)
        self._next_write = 0.0
        if self._origin is None or not (self._origin[0] == "https" or self._origin[1] in _LOOPBACK):
            raise InputError(f"GITHUB_API_URL: not an https address; write it like {PUBLIC_API}")
        if not re.fullmatch(r"[!-~]*", self._token):
            raise InputError("the GitHub token has a space or an odd character in it; copy it again")
        self._session = requests.Session()
        self._session.headers.update(_HEADERS)
        self._session.auth = self._authorise  # also keeps requests from putting ~/.netrc in its place

    @property
    def has_token(self) -> bool:
        return bool(self._token)

    def url(self, path: str) -> str:
        """The address of a part of the repository."""
        return f"{self.root}/repos/{self.repository}/{path}"

    def get(self, url: str, of: type[T]) -> T:
        return _decode(self._request("GET", url), of)

    def pages(self, url: str, of: type[list[T]]) -> Iterator[T]:
        seen: set[str] = set()
        while url:
            if url in seen or len(seen) == MAX_PAGES:
                raise GitHubError(f"{self.repository}: the list goes round or is past {MAX_PAGES:,} pages")
            seen.add(url)
            response = self._request("GET", url)
            yield from _decode(response, of)
            following = response.links.get("next", {}).get("url")
            url = urljoin(response.url, following) if following else ""

    def create(self, url: str, fields: Mapping[str, object], of: type[T]) -> T:
        return _decode(self._request("POST", url, fields, repeatable=False), of)

    def update(self, url: str, fields: Mapping[str, object], of: type[T]) -> T:
        return _decode(self._request("PATCH", url, fields), of)

    def query(self, graphql: str, of: type[T]) -> T:
        url = f"{self.root.removesuffix('/v3')}/graphql"
        return _decode(self._request("POST", url, {"query": graphql}), of)

    def _request(
        self, method: str, url: str, fields: Mapping[str, object] | None = None, *, repeatable: bool = True
    ) -> requests.Response:
        for attempt in range(_ATTEMPTS):
            wait = None
            try:
                response = self._send(method, url, fields)
            except requests.RequestException as error:
                how = "in time" if isinstance(error, requests.Timeout) else "at all"
                fault = f"{urlsplit(self.root).netloc} did not answer {how}"
            else:
                if response.ok:
                    return response
                fault = f"GitHub answered {response.status_code}{self._explanation(response)}"
                wait = _rate_limit_wait(response, attempt)
                if wait is None and response.status_code < 500:
                    remedy = _REMEDIES.get(response.status_code, "report this as a fault of obligations")
                    raise RefusedError(f"{self.repository}: {fault}; {remedy}")
            if wait is None and not repeatable:
                raise UncertainError(f"{self.repository}: {fault}; run the command again")
            if wait is not None and wait > MAX_WAIT_SECONDS:
                raise GitHubError(
                    f"{self.repository}: GitHub's rate limit is used up; run the command again"
                    f" in {wait / 60:.0f} minutes{'' if self._token else ', or set GITHUB_TOKEN'}"
                )
            if attempt + 1 < _ATTEMPTS:
                wait = 2**attempt if wait is None else wait
                warn(f"{fault}; trying again in {wait:.0f} s")
                time.sleep(wait)
        raise GitHubError(f"{self.repository}: {fault}, {_ATTEMPTS} times; run the command again later")

    def _send(self, method: str, url: str, fields: Mapping[str, object] | None) -> requests.Response:
        """Follows redirects itself: requests would turn a write into a read, and would leave the host."""
        if fields is not None:
            time.sleep(max(0, self._next_write - time.monotonic()))
        for _ in range(_MAX_REDIRECTS):
            if _origin(url) != self._origin:
                raise GitHubError(
                    f"{self.root} points to another host, and is not followed; check the address"
                )
            response = self._session.request(
                method, url, json=fields, timeout=TIMEOUT_SECONDS, allow_redirects=False
            )
            if fields is not None:
                self._next_write = time.monotonic() + SECONDS_BETWEEN_WRITES
            if not response.is_redirect:
                return response
            url = urljoin(url, response.headers["Location"])
        raise GitHubError(f"{self.root} redirects without end; check the address")

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._token:
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _explanation(self, response: requests.Response) -> str:
        try:
            message = msgspec.json.decode(response.content, type=_Message).message
        except msgspec.DecodeError:
            return ""
        if self._token:
            message = message.replace(self._token, "***")
        return f" ({' '.join(message.split())[:200]})" if message else ""


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        return None
    # Parsers disagree about where the host of an address with a user name starts.
    return (parts.scheme, parts.hostname, port) if parts.hostname and "@" not in parts.netloc else None


def _rate_limit_wait(response: requests.Response, attempt: int) -> float | None:
    """None unless a rate limit refused the request, which then had no effect."""
    if response.status_code not in (403, 429):
        return None
    headers = response.headers
    if (after := headers.get("Retry-After", "")).isdecimal():
        return float(after)
    if headers.get("X-RateLimit-Remaining") == "0" and headers.get("X-RateLimit-Reset", "").isdecimal():
        return max(0, float(headers["X-RateLimit-Reset"]) - time.time()) + 1
    if response.status_code == 429 or b"rate limit" in response.content.lower():
        return 60 * 2.0**attempt
    return None


def _decode(response: requests.Response, of: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=of)
    except msgspec.DecodeError:
        host = urlsplit(response.url).netloc
        raise GitHubError(f"{host} does not answer as GitHub's API does; check GITHUB_API_URL") from None
