"""Where text and keys may go. The stand-in servers are made to count as other computers."""

import logging
import shutil

import pytest
from typer.testing import CliRunner

from synesth_corpus import workflows
from synesth_corpus.cli import model as model_command
from synesth_corpus.cli.app import app
from synesth_corpus.model.remote.address import Address
from synesth_corpus.workflows import Project, SynesthError
from tests.support import run
from tests.support.chat_server import completion, error

SECRET = "sk-0123456789abcdefghij"


@pytest.fixture
def elsewhere(monkeypatch):
    monkeypatch.setattr(Address, "is_this_computer", False)


def detect(project, name="llm", **options):
    return workflows.detect(project, "她的聲音很甜。", model=name, **options)


def test_nothing_is_sent_until_the_lead_agrees_to_that_address(
    chat, other_chat, project, elsewhere
):
    add = ["model", "add", "llm", "--url", chat.url, "--served-as", "stand-in"]
    assert "--agree" in run(*add, "--project", project.folder).stdout
    foreseen = detect(project, dry_run=True).requests
    assert (foreseen.requests, foreseen.tokens_from) == (1, "characters")
    with pytest.raises(SynesthError, match=f"{' '.join(add)} --agree"):
        detect(project)
    assert chat.asked == []
    run(*add, "--agree", "--project", project.folder)
    assert len(detect(project).detections) == 1
    assert chat.add_to(project, "second").may_send
    workflows.add_model(project, "llm", url=other_chat.url, served_as="stand-in")
    with pytest.raises(SynesthError, match="not agreed"):
        detect(project)
    assert other_chat.asked == []
    workflows.remove_model(project, "second")
    assert not chat.add_to(project, "second").may_send


@pytest.mark.parametrize(("typed", "sent"), [("y\n", 1), ("\n", 0)])
def test_at_a_terminal_the_lead_is_asked(chat, project, elsewhere, monkeypatch, typed, sent):
    monkeypatch.setattr(model_command, "_at_terminal", lambda: True)
    add = ["model", "add", "llm", "--url", chat.url, "--served-as", "m", "--project"]
    result = CliRunner().invoke(app, [*add, str(project.folder)], input=typed)
    assert f"{chat.origin} is another computer" in result.stderr
    assert len(chat.asked) == sent


def test_a_copy_of_the_models_or_the_project_brings_no_consent(chat, project, elsewhere, tmp_path):
    chat.add_to(project, agree=True)
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    with pytest.raises(SynesthError, match="not agreed"):
        detect(copy)
    assert chat.asked == []
    assert workflows.list_models(copy)[0].run["may_send"] is False


def test_no_redirect_or_proxy_carries_text_on(chat, other_chat, project, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, other_chat.origin)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    chat.add_to(project)
    chat.reply = lambda asked: error(307, Location=other_chat.origin + asked.path)
    with pytest.raises(SynesthError, match="redirects"):
        detect(project)
    assert (len(chat.asked), other_chat.asked) == (1, [])


def test_only_the_key_that_was_named_is_sent(chat, project, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", SECRET)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: {SECRET}\nApi-Key: {SECRET}")
    chat.add_to(project)
    detect(project)
    assert SECRET not in str(chat.asked)
    assert "authorization" not in chat.asked[0].headers
    monkeypatch.setenv("LAB_KEY", "for-the-lab\n")
    chat.add_to(project, key_env="LAB_KEY")
    workflows.detect(project, "風很冷。", model="llm")
    assert chat.asked[0].headers["authorization"] == "Bearer for-the-lab"
    monkeypatch.delenv("LAB_KEY")
    with pytest.raises(SynesthError, match="LAB_KEY, which is not set"):
        workflows.detect(project, "湯很鹹。", model="llm")


@pytest.mark.parametrize("status", [200, 400, 401, 429])
def test_a_key_is_never_stored_logged_or_shown(chat, project, monkeypatch, caplog, status):
    monkeypatch.setenv("LAB_KEY", SECRET)
    caplog.set_level(logging.DEBUG)
    chat.add_to(project, key_env="LAB_KEY")
    echo = f"Bad key '{SECRET}', or {SECRET[:6]}****{SECRET[-4:]}"
    reply = completion(echo) if status == 200 else error(status, echo, retry_after_ms=1)
    chat.reply = lambda _: reply
    shown = run("detect", "很甜", "--model", "llm", "--project", project.folder).output
    assert ("LAB_KEY" if status == 401 else "Bad key") in shown
    stored = b"".join(path.read_bytes() for path in project.folder.rglob("*") if path.is_file())
    assert SECRET[-4:] not in shown + caplog.text + stored.decode("latin-1")


def test_a_key_in_place_of_its_variable_is_refused_and_not_repeated(chat, project):
    with pytest.raises(SynesthError, match="never the key itself") as refusal:
        chat.add_to(project, key_env=SECRET)
    assert SECRET not in str(refusal.value)
    assert not project.folder.exists()
