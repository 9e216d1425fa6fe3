"""A desk, used without a browser or opened on a port of this computer."""

from contextlib import closing, contextmanager
from io import BytesIO
from threading import Thread
from urllib.parse import urlencode

from jinja2 import BytecodeCache
from lxml import html
from werkzeug.datastructures import MultiDict
from werkzeug.test import Client

from synesth_corpus.desk.app import create_app
from synesth_corpus.desk.gate import Gate
from synesth_corpus.desk.serving import listening
from synesth_corpus.desk.state import Desk

ORIGIN, SECRET = "http://127.0.0.1:8123", "the-secret"
PAGES = ("/", "/review", "/concordance", "/team", "/team/guidelines", "/findings")


class _Compiled(BytecodeCache, dict):
    """Every desk would compile the templates again."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.key)

    def dump_bytecode(self, bucket):
        self[bucket.key] = bucket.code


_COMPILED = _Compiled()


class Page:
    def __init__(self, visitor, reply):
        self.visitor, self.reply = visitor, reply
        self.tree = html.fromstring(reply.text)
        self.address = reply.request.full_path

    def text(self, path="//body"):
        return " ".join(" ".join(each.text_content() for each in self.tree.xpath(path)).split())

    def texts(self, path):
        return [" ".join(each.text_content().split()) for each in self.tree.xpath(path)]

    def fields(self, action, place=0):
        """Those of a form, as a browser would send them untouched."""
        form = [f for f in self.tree.forms if (f.action or "").split("?")[0].endswith(action)][
            place
        ]
        return form.action or self.address, MultiDict(form.form_values())

    def submit(self, action, place=0, **typed):
        address, fields = self.fields(action, place)
        for name, value in typed.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self.visitor.post(address, fields)

    def agree(self):
        return self.submit("")

    @property
    def notice(self):
        return self.text("//div[@id='work']")


class Visitor:
    def __init__(self, desk):
        self.desk, self.project = desk, desk.project
        self.app = create_app(desk)
        self.app.jinja_env.bytecode_cache = _COMPILED
        self.client = Client(Gate(self.app, SECRET))

    def fetch(self, address, **options):
        address = address if address.startswith(f"/{SECRET}") else f"/{SECRET}/en{address}"
        return self.client.open(address, base_url=ORIGIN, follow_redirects=True, **options)

    def get(self, address, **query):
        return Page(self, self.fetch(address + f"?{urlencode(query, True)}" * bool(query)))

    def post(self, address, fields):
        reply = self.fetch(address, method="POST", data=fields, headers={"Origin": ORIGIN})
        return Page(self, reply)


def upload(content, name):
    return BytesIO(content if isinstance(content, bytes) else content.encode()), name


@contextmanager
def visiting(project):
    with closing(Desk(project)) as desk:
        yield Visitor(desk)


@contextmanager
def opened(project):
    """Gives the link."""
    with listening(project) as (link, server):
        Thread(target=server.run, daemon=True).start()
        yield link
