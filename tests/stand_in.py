"""A stand-in for a language model's server, on loopback. It says what a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content):
    return json.dumps({"choices": [{"index": 0, "message": {"role": "assistant", "content": content}}]}).encode()


def saying(tree, **more):
    return json.dumps({**more, "tree": tree})


def problem_in(body):
    return json.loads(body["messages"][1]["content"].splitlines()[-1])["text"]


class StandIn(ThreadingHTTPServer):
    """Each of `replies` is used once, and the last for ever. One is a message's text, a status, a whole body in
    bytes, `TRICKLE`, or a function that gives one of these for a request's body."""

    TRICKLE = object()

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.headers = [], [], []
        self.is_closing, self.was_asked = threading.Event(), threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append(body)
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        server.was_asked.set()
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        reply = reply(body) if callable(reply) else reply
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("content-type", "application/json")
        self.send_header("location", f"{server.url}/elsewhere")
        self.end_headers()
        with suppress(OSError):
            if reply is server.TRICKLE:
                while not server.is_closing.wait(0.05):
                    self.wfile.write(b" ")
            elif isinstance(reply, int):  # as real servers do, it repeats the key in its error
                self.wfile.write(json.dumps({"error": {"message": self.headers["authorization"]}}).encode())
            else:
                self.wfile.write(reply if isinstance(reply, bytes) else completion(reply))

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.is_closing.set()
            server.shutdown()
