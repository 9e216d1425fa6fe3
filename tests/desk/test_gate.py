"""Only the lead's own pages get in."""

import pytest

from tests.support.desks import ORIGIN, SECRET
from tests.support.lab import dump


def routes(lead):
    """Every route, with its method and an address that reaches it."""
    values = {"number": 0, "filename": "desk.js"}
    rules = lead.app.url_map.iter_rules()
    return [
        (method, rule.rule if not rule.arguments else rule.build(values)[1])
        for rule in rules
        for method in rule.methods & {"GET", "POST"}
        if rule.arguments <= values.keys()
    ]


@pytest.mark.parametrize(
    "prefix, headers",
    [
        ("", {"Origin": ORIGIN}),
        ("/guess/en", {"Origin": ORIGIN}),
        (f"/{SECRET[:-1]}/en", {"Origin": ORIGIN}),
        ("/%E7%94%9C/en", {"Origin": ORIGIN}),
        (f"/{SECRET}/en", {"Origin": "http://127.0.0.1:8080"}),
        (f"/{SECRET}/en", {"Origin": "https://site.example"}),
        (f"/{SECRET}/en", {"Origin": "null"}),
        (f"/{SECRET}/en", {"Host": "site.example:8123", "Origin": "http://site.example:8123"}),
        (f"/{SECRET}/en", {"Host": "site.example:8123"}),
    ],
)
def test_no_route_answers_without_the_secret_or_to_another_site(lead, prefix, headers):
    before, found = dump(lead.project), routes(lead)
    assert len(found) > 25
    for method, address in found:
        reply = lead.client.open(prefix + address, base_url=ORIGIN, method=method, headers=headers)
        assert (reply.status_code, SECRET in reply.text) == (403, False), address
    assert (dump(lead.project), lead.desk.jobs.all) == (before, [])


def test_a_change_must_name_its_origin(lead):
    address, fields = lead.get("/").fields("/pull")
    assert lead.fetch(address, method="POST", data=fields).status_code == 403
    assert "no new answers" in lead.post(address, fields).notice


def test_the_secret_goes_into_no_cookie_and_to_no_other_site(lead):
    page = lead.get("/")
    assert "Set-Cookie" not in page.reply.headers
    assert page.reply.headers["Referrer-Policy"] == "same-origin"
    assert page.reply.headers["Cache-Control"] == "no-store"
    policy = page.reply.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert all(link.startswith((f"/{SECRET}/", "#")) for *_, link, _ in page.tree.iterlinks())


def test_a_fault_is_logged_without_the_secret(lead, monkeypatch, caplog):
    monkeypatch.setattr("synesth_corpus.desk.pages.today.outline", lambda project: 1 / 0)
    page = lead.get("/")
    assert (page.reply.status_code, page.text("//h1")) == (500, "That did not work")
    assert "ZeroDivisionError" in caplog.text and SECRET not in caplog.text


@pytest.mark.parametrize(
    "accepted, heading", [("zh-TW,en;q=0.5", "今日"), ("de,zh;q=0.1", "Today")]
)
def test_the_link_opens_in_the_browsers_language(lead, accepted, heading):
    reply = lead.fetch(f"/{SECRET}/", headers={"Accept-Language": accepted})
    assert f"<h1>{heading}</h1>" in reply.text
