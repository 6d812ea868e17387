"""A web server on this machine that serves bytes and plays failures on request."""

import re
import threading
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ERROR_PAGE = b"<!DOCTYPE html>\n<html><body>Quota exceeded</body></html>\n"


class Server(ThreadingHTTPServer):
    """Serves `files`. `faults[path]` lists what the next requests for that path meet, one each:

    an HTTP status; "stall"; "page" (an error page with status 200); "cut" (half the body, then silence); "no-length"
    (the same, with no Content-Length); "no-range" (ignores Range); "no-version" (cut, with no ETag); "busy" (429,
    with a Retry-After of 7 seconds); or None. It also answers as the Hugging Face hub does.
    """

    def __init__(self, files, faults):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {path.lstrip("/"): body for path, body in files.items()}
        self.faults = {path.lstrip("/"): list(plays) for path, plays in faults.items()}
        self.requests = []  # (path, the first byte asked for)
        self.tokens = set()  # the Authorization headers
        self.closing = threading.Event()

    def url(self, path=""):
        return f"http://127.0.0.1:{self.server_port}/{path.lstrip('/')}"

    def as_hub(self, home):
        """The environment of a process that takes this server for the hub, and keeps its cache in `home`."""
        places = {"HF_ENDPOINT": self.url().rstrip("/"), "HF_HOME": str(home), "HF_HUB_CACHE": f"{home}/hub"}
        return places | {"HF_HUB_OFFLINE": "0", "HF_TOKEN": "of-the-test", "no_proxy": "127.0.0.1"}


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = self.path.lstrip("/")
        self.server.tokens.add(self.headers.get("Authorization"))
        if (content := self.server.files.get(path)) is None:
            return self.send_error(404)
        commit = next(iter(re.findall("[0-9a-f]{40}", path)), "c" * 40)
        self._answer(200, b"", {"X-Repo-Commit": commit, "ETag": zlib.crc32(content), "Content-Length": len(content)})

    def do_GET(self):
        path = self.path.lstrip("/")
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked else 0
        self.server.requests.append((path, start))
        fault = self.server.faults[path].pop(0) if self.server.faults.get(path) else None
        if fault == "stall":
            self.server.closing.wait()
        elif fault == "busy":
            self._answer(429, b"", {"Retry-After": 7, "Content-Length": 0})
        elif fault == "page":
            self._answer(200, ERROR_PAGE, {"Content-Length": len(ERROR_PAGE)})
        elif isinstance(fault, int) or path not in self.server.files:
            self.send_error(fault or 404)
        else:
            self._send_file(self.server.files[path], start, fault)

    def _send_file(self, content, start, fault):
        version = f'"{zlib.crc32(content)}"'
        if fault == "no-range" or self.headers.get("If-Range", version) != version:
            start = 0
        if start and start >= len(content):
            return self.send_error(416)
        body = content[start:]
        headers = {
            "ETag": None if fault == "no-version" else version,
            "Content-Length": None if fault == "no-length" else len(body),
            "Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}" if start else None,
        }
        cut = fault in ("cut", "no-length", "no-version")
        self._answer(206 if start else 200, body[: len(body) // 2] if cut else body, headers)

    def _answer(self, status, body, headers):
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serve(files, faults=None):
    """Serve a dict of path -> bytes, and yield the `Server`: `server.url(path)` is a file's address."""
    with Server(files, faults or {}) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()
