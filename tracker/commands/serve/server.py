"""Answering a browser. Requests are looked up among the site's routes, and never in the file system."""

from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from typing import Any
from urllib.parse import unquote

from tracker.commands.serve.live_site import LiveSite
from tracker.errors import InputError, in_words
from tracker.files import encode

HOST = "127.0.0.1"
_OUR_NAMES = (HOST, "localhost", "[::1]")
_VERSION = "/-/version"
# Short requests, since a browser lets only six of its tabs hold one open.
_RELOADER = """<script>(async () => {
  const pause = () => new Promise((wake) => setTimeout(wake, 150));
  const current = () => fetch("%s").then((answer) => answer.text(), () => "");
  while (document.hidden || ["", "%s"].includes(await current())) await pause();
  location.reload();
})()</script>
"""
_MESSAGE = """<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><title>{0}</title>
<body style="font: 1.1rem sans-serif; max-width: 50rem; margin: 3rem auto"><h1>{0}</h1><p>{1}</p>
<p>This page reloads when the project changes. <a href="/">To the overview</a></p>
"""


class Server(ThreadingHTTPServer):
    site: LiveSite

    def __init__(self, port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            remedy = "choose another with --port, or any free one with --port 0"
            raise InputError(f"port {port}: cannot listen there ({error.strerror}); {remedy}") from None


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        status, kind, content = self._answer()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")  # some of our data are scripts
            self.end_headers()
            self.wfile.write(content if self.command == "GET" else b"")

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self) -> tuple[HTTPStatus, str, bytes]:
        site, host = self.server.site, self.headers.get("Host", "").lower()
        # Another site could point its own name at this address, and so read the pages.
        if host not in _OUR_NAMES and host.rpartition(":")[0] not in _OUR_NAMES:
            return HTTPStatus.FORBIDDEN, "text/plain", f"Open it as {HOST} or localhost.\n".encode()
        address, version = unquote(self.path.partition("?")[0]), site.version
        if address == _VERSION:
            return HTTPStatus.OK, "text/plain", version.encode()
        path = address.removeprefix("/") + "index.html" * address.endswith("/")
        status, kind = HTTPStatus.OK, guess_type(path)[0] or "application/octet-stream"
        banner = ""
        try:
            if (content := site.file(path)) is None:
                status, kind = HTTPStatus.NOT_FOUND, "text/html"
                content = _message("No such page", f"The site has no {path}.")
            banner = site.banner() if kind == "text/html" else ""
        except Exception as error:
            status, kind = HTTPStatus.INTERNAL_SERVER_ERROR, "text/html"
            content = _message("The site cannot be made", in_words(error))
        return (
            status,
            kind,
            content + encode(_RELOADER % (_VERSION, version) + banner) * (kind == "text/html"),
        )


def _message(title: str, text: str) -> bytes:
    return encode(_MESSAGE.format(title, escape(text)))
