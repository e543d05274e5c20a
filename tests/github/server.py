"""A loopback stand-in for the parts of GitHub's REST API that we use, as its documentation describes them."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

REPOSITORY = "example-org/example"
TOKEN = "token-for-tests-only"
WORKFLOW_BOT = "github-actions[bot]"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: dict
    time: float


@dataclass
class Fault:
    """Answers the next `times` matching requests; with `after_effect`, once they have taken effect."""

    method: str
    path: str
    status: int = 500
    headers: dict = field(default_factory=dict)
    message: str = "Server Error"
    times: int = 1
    skip: int = 0
    after_effect: bool = False
    stall: bool = False


class GitHub:
    def __init__(self):
        self.issues, self.comments, self.requests, self.faults = [], [], [], []
        self.login = WORKFLOW_BOT  # whom the token stands for
        self.permissions = {}
        self.page_size = 100
        self.read_only = False
        self.on_request = lambda request: None
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.github = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def env(self):
        return {"GITHUB_API_URL": self.url, "GITHUB_TOKEN": TOKEN, "NO_PROXY": "127.0.0.1"}

    @property
    def writes(self):
        return [it for it in self.requests if it.method != "GET" and it.path != "/graphql"]

    def add_issue(self, title="A question", body=None, author="visitor", association="NONE", **more):
        issue = {
            "number": len(self.issues) + 1,
            "title": title,
            "body": body,
            "state": "open",
            "state_reason": None,
            "user": {"login": author},
            "author_association": association,
            "labels": [],
            "assignees": [],
            **more,
        }
        self.issues.append(issue)
        return issue

    def add_comment(self, number, body, author):
        comment = {"id": 900 + len(self.comments), "issue": number, "body": body, "user": {"login": author}}
        self.comments.append(comment)
        return comment

    def titled(self, title):
        (issue,) = (it for it in self.issues if it["title"] == title)
        return issue

    def answer(self, request):
        self.requests.append(request)
        self.on_request(request)
        for fault in self.faults:
            if fault.times and fault.method == request.method and re.search(fault.path, request.path):
                if fault.skip:
                    fault.skip -= 1
                    continue
                fault.times -= 1
                if fault.after_effect:
                    self._route(request)
                if fault.stall:
                    self._closing.wait(30)
                return fault.status, {"message": fault.message}, fault.headers
        return self._route(request)

    def _route(self, request):
        token = request.headers.get("Authorization")
        if token not in (None, f"Bearer {TOKEN}") or (token is None and request.method != "GET"):
            return 401, {"message": "Bad credentials"}, {}
        if request.path == "/graphql":
            return 200, {"data": {"viewer": {"login": self.login}}}, {}
        refused = 403, {"message": "Resource not accessible by integration"}, {}
        if request.path == "/user":
            return refused if self.login.endswith("[bot]") else (200, {"login": self.login}, {})
        if request.method != "GET" and self.read_only:
            return refused
        if len(request.body.get("body", "")) > 65_536 or len(request.body.get("title", "")) > 256:
            return 422, {"message": "Validation Failed"}, {}
        path = re.sub(f"^/repos/{REPOSITORY}/|^/repositories/42/", "", request.path)
        match request.method, path.split("/"):
            case "GET", ["issues"]:
                state = request.query.get("state", "open")
                issues = [it for it in self.issues if state in ("all", it["state"])]
                return self._page(
                    request, path, issues[:: 1 if request.query.get("direction") == "asc" else -1]
                )
            case "POST", ["issues"]:
                return 201, self.add_issue(author=self.login, **request.body), {}
            case "GET" | "PATCH", ["issues", number]:
                self.issues[int(number) - 1].update(request.body)
                return 200, self.issues[int(number) - 1], {}
            case "GET", ["issues", number, "comments"]:
                return self._page(request, path, [it for it in self.comments if it["issue"] == int(number)])
            case "POST", ["issues", number, "comments"]:
                return 201, self.add_comment(int(number), request.body["body"], self.login), {}
            case "PATCH", ["issues", "comments", number]:
                (comment,) = (it for it in self.comments if it["id"] == int(number))
                comment.update(request.body)
                return 200, comment, {}
            case "GET", ["collaborators", login, "permission"] if login in self.permissions:
                return 200, {"permission": self.permissions[login]}, {}
        return 404, {"message": "Not Found"}, {}

    def _page(self, request, path, items):
        """As on GitHub, the next page has a cursor and a numeric id, and no `last` is given."""
        start = int(request.query.get("after", 0))
        end = start + min(self.page_size, int(request.query.get("per_page", 30)))
        following = f"{self.url}/repositories/42/{path}?{urlencode({**request.query, 'after': end})}"
        return 200, items[start:end], {"Link": f'<{following}>; rel="next"'} if end < len(items) else {}


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        address = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        request = Request(
            self.command, address.path, dict(parse_qsl(address.query)), dict(self.headers), body, time.time()
        )
        status, document, headers = self.server.github.answer(request)
        content = json.dumps(document).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        try:
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            self.close_connection = True  # the client gave up on a stalled answer

    do_GET = do_POST = do_PATCH = _serve

    def log_message(self, *_):
        pass
