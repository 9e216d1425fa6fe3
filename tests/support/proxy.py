"""A proxy on loopback that drops, delays and fails a chosen request."""

import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAULTS = ("drop before", "drop after", "503 before", "504 after", "504, commits late")


class Proxy(ThreadingHTTPServer):
    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream_port = upstream_port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.struck = []
        self.late = []
        self._plan = None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def arm(self, fault, after=0, path=""):
        """Strike one request whose path holds `path`, once `after` such have passed.

        `fault` is one of FAULTS, or a function to call when the server has committed.
        """
        self._plan = [fault, after, path]

    def disarm(self):
        self._plan = None

    def fault_for(self, method, path):
        if self._plan is None or self._plan[2] not in path:
            return None
        self._plan[1] -= 1
        if self._plan[1] >= 0:
            return None
        fault, self._plan = self._plan[0], None
        self.struck.append((fault, method, path.split("?")[0]))
        return fault

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.fault_for(self.command, self.path)
        if fault == "504, commits late":
            late = threading.Thread(target=lambda: (time.sleep(1.5), self.forward(body)))
            late.start()
            self.server.late.append(late)
        elif not str(fault).endswith("before"):
            status, headers, content = self.forward(body)
        if callable(fault):
            fault()
        elif fault is None:
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(content)
        elif fault[:3].isdigit():
            self.send_error(int(fault[:3]))

    def forward(self, body):
        upstream = HTTPConnection("127.0.0.1", self.server.upstream_port)
        upstream.request(self.command, self.path, body, dict(self.headers))
        reply = upstream.getresponse()
        content = reply.read()
        upstream.close()
        return reply.status, reply.getheaders(), content

    do_GET = do_POST = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass
