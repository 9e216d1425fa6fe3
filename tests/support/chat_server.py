"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import math
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.scheme import Answer
from tests.support import sample_answers

KEY_OF = {answer: str(number) for number, answer in enumerate(Answer, 1)}
_answers = cache(sample_answers)


class Asked(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def sentence(self):
        return json.loads(self.body["messages"][-1]["content"])["sentence"]

    @property
    def examples(self):
        return [json.loads(each["content"])["sentence"] for each in self.body["messages"][1:-1:2]]


def completion(content, ending="stop", tokens=None, **message):
    """`tokens` gives each token with the probabilities of its alternatives."""

    def entry(token, p):
        return {"token": token, "logprob": math.log(p)}

    logprobs = tokens and {
        "content": [
            entry(token, odds.get(token, 1)) | {"top_logprobs": [entry(*o) for o in odds.items()]}
            for token, odds in tokens
        ]
    }
    choice = {"message": {"content": content, **message}, "finish_reason": ending}
    usage = {"prompt_tokens": 3000, "completion_tokens": 6}
    return {"choices": [choice | {"logprobs": logprobs}], "usage": usage}


def answering(answer, with_probabilities=True):
    key = KEY_OF[answer]
    odds = {key: 0.72, "7" if key != "7" else "6": 0.08, "The": 0.2}
    tokens = [('{"answer": "', {}), (key, odds), ('"}', {})] if with_probabilities else None
    return completion(json.dumps({"answer": key}), tokens=tokens)


def rightly(asked):
    """As the bundled sample is labelled, and else hearing."""
    return answering(_answers().get(asked.sentence, Answer.HEARING), asked.body.get("logprobs"))


def error(status, message="", **headers):
    return status, {"error": {"message": message}}, headers


class ChatServer(ThreadingHTTPServer):
    """`reply` takes what was asked, and gives a completion or an `error`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.asked = rightly, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add_to(self, project, name="llm", **options):
        """The trial request is forgotten."""
        added = workflows.add_model(project, name, url=self.url, served_as="stand-in", **options)
        self.asked.clear()
        return added

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that is killed hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        asked = Asked(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.asked.append(asked)
        reply = self.server.reply(asked)
        status, content, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _running():
    server = ChatServer()
    yield server
    server.stop()


chat = pytest.fixture(_running, name="chat")
other_chat = pytest.fixture(_running, name="other_chat")
