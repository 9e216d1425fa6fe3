"""Asking a server: its ways, its failures, and paying only once."""

import signal
import subprocess
import sys
import threading
import time

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model.remote import server
from synesth_corpus.workflows import SynesthError
from tests.support import record, run, sample_answers, write_records
from tests.support.chat_server import answering, completion, error, rightly

SENTENCES = list(sample_answers())
AT_ONCE = {"retry_after_ms": 1}


def test_each_use_is_asked_once_for_a_constrained_answer(chat, project, ask):
    assert chat.add_to(project).trial == "probabilities"
    predictions, requests = ask()
    assert [p.answer for p in predictions] == list(sample_answers().values())[:6]
    assert max(predictions[0].probabilities.values()) == pytest.approx(0.9)
    assert (requests.requests, requests.prompt_tokens, requests.reply_tokens) == (6, 18000, 36)
    body = chat.asked[0].body
    assert (chat.asked[0].path, body["model"]) == ("/v1/chat/completions", "stand-in")
    assert workflows.show_guidelines(project).text.strip() in body["messages"][0]["content"]
    schema = body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["answer"]["enum"] == list("1234567")
    again, requests = ask(8)
    assert again[:6] == predictions
    assert (requests.requests, requests.stored, len(chat.asked)) == (2, 6, 8)


def test_other_guidelines_are_another_prompt_and_the_first_is_kept(chat, project, ask, tmp_path):
    chat.add_to(project)
    (old := tmp_path / "old.md").write_text(workflows.show_guidelines(project).text, "utf-8")
    (new := tmp_path / "new.md").write_text("Listen closely.", "utf-8")
    first = ask()[1]
    workflows.load_guidelines(project, new)
    second = ask()[1]
    assert (second.requests, second.prompt != first.prompt) == (6, True)
    kept = project.folder / "models" / "remote" / f"prompt-{second.prompt}.txt"
    assert "Listen closely." in kept.read_text("utf-8")
    workflows.load_guidelines(project, old)
    assert ask()[1].requests == 0


def test_several_requests_run_at_once(chat, project, ask):
    chat.add_to(project, parallel=3)
    together = threading.Barrier(3, timeout=20)
    chat.reply = lambda asked: together.wait() is None or rightly(asked)
    assert len(ask(9)[0]) == 9


def test_two_commands_at_once_pay_once(chat, project, tmp_path):
    chat.add_to(project)
    path = write_records(tmp_path / "uses.jsonl", map(record, SENTENCES[:8]))
    streams = [workflows.predict(project, path, model="llm") for _ in range(2)]
    threads = [threading.Thread(target=list, args=[stream]) for stream in streams]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(stream.requests.stored for stream in streams) == [0, 8]
    assert len(chat.asked) == 8


def test_a_retry_waits_as_long_as_the_server_says(chat, project, ask):
    chat.add_to(project)
    times = []

    def busy_at_first(asked):
        times.append(time.monotonic())
        return error(429, retry_after=1) if len(times) == 1 else rightly(asked)

    chat.reply = busy_at_first
    assert len(ask(1)[0]) == 1
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (error(401), "needs a key.*--key-env"),
        (error(404, "no such model"), "404: no such model.*named stand-in"),
        (error(400, "no credit left"), "400: no credit left"),
        (error(429, "quota", retry_after=3600), "takes no more requests"),
        (error(503, "down", **AT_ONCE), "503: down"),
        ((200, "<html>Welcome</html>", {}), "no chat completion"),
    ],
)
def test_a_failure_stops_the_run_and_keeps_what_was_paid_for(chat, project, ask, failure, message):
    chat.add_to(project, parallel=1)
    chat.reply = lambda asked: rightly(asked) if len(chat.asked) <= 3 else failure
    with pytest.raises(SynesthError, match=message):
        ask(50)
    assert len({asked.sentence for asked in chat.asked}) <= 5
    with pytest.raises(SynesthError, match=message):
        chat.add_to(project, "second")
    assert [model.name for model in workflows.list_models(project)] == ["llm"]
    chat.reply = rightly
    requests = ask(5)[1]
    assert (requests.stored, requests.requests, requests.unanswered) == (3, 2, {})


def test_a_dead_server_is_not_tried_again_and_stored_replies_need_none(
    chat, project, ask, monkeypatch
):
    chat.add_to(project)
    ask(2)
    chat.stop()
    monkeypatch.setattr(server, "RETRIES", 10_000)
    assert len(ask(2)[0]) == 2
    with pytest.raises(SynesthError, match="Check that the server is running"):
        ask(3)


def test_replies_with_no_answer_are_counted_and_not_paid_for_again(chat, project, ask):
    chat.add_to(project)
    replies = [
        completion("Perhaps 5, or 2."),
        completion("Let us see", "length"),
        completion(None, refusal="No."),
        error(400, "content filter"),
        error(500, "crashed", **AT_ONCE),
    ]
    odd = dict(zip(SENTENCES, replies, strict=False))
    chat.reply = lambda asked: odd.get(asked.sentence) or rightly(asked)
    predictions, requests = ask(7)
    assert [p.occurrence.marked for p in predictions] == SENTENCES[5:7]
    assert requests.unanswered == {"unreadable": 1, "truncated": 1, "refused": 2, "failed": 1}
    chat.reply = rightly
    requests = ask(7)[1]
    assert (requests.requests, sum(requests.unanswered.values())) == (1, 4)
    chat.add_to(project)
    predictions, requests = ask(7)
    assert (len(predictions), requests.requests) == (7, 4)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("parameter", ["logprobs", "response_format", "temperature", "max_tokens"])
def test_only_the_parameter_that_a_server_rejects_is_left_out(chat, project, ask, parameter, named):
    chat.add_to(project)
    before = set(ask(1) and chat.asked[0].body)
    rejection = error(400, f"Unsupported: {parameter}" if named else "Bad request")
    chat.reply = lambda asked: rejection if parameter in asked.body else rightly(asked)
    predictions, requests = ask()
    assert (len(predictions), requests.unanswered) == (6, {})
    assert requests.without_probabilities == 5 * (parameter == "logprobs")
    chat.asked.clear()
    ask(7)
    [asked] = chat.asked
    assert before - set(asked.body) - {"top_logprobs" * (parameter == "logprobs")} == {parameter}


def test_a_reasoning_model_gets_room_to_think(chat, project, ask):
    def reasoning(asked):
        if "max_tokens" in asked.body or asked.body.get("temperature") == 0:
            name = "max_tokens" if "max_tokens" in asked.body else "temperature"
            return error(400, f"{name} is not supported")
        if "logprobs" in asked.body:
            return error(403, "You are not allowed to request logprobs")
        is_short = asked.body["max_completion_tokens"] < 1000
        return completion("", "length") if is_short else answering(Answer.HEARING, False)

    chat.reply = reasoning
    added = chat.add_to(project)
    assert (added.trial, added.reasons) == ("bare", True)
    assert (len(ask()[0]), len(chat.asked)) == (6, 6)


def test_too_many_requests_are_refused_before_any_is_sent(chat, project, ask):
    chat.add_to(project)
    with pytest.raises(SynesthError, match=r"takes 6 requests.*--max-requests 6"):
        ask(max_requests=5)
    foreseen = ask(dry_run=True, max_requests=5)[1]
    assert chat.asked == []
    assert (foreseen.requests, foreseen.tokens_from, foreseen.reply_tokens) == (6, "scaled", 36)
    assert foreseen.prompt_tokens == pytest.approx(ask(max_requests=6)[1].prompt_tokens, rel=0.02)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_stopped_ends_at_once_and_goes_on(chat, project, ask, tmp_path, how):
    chat.add_to(project, parallel=2)
    path = write_records(tmp_path / "all.jsonl", map(record, SENTENCES[:10]))
    stuck, released = threading.Barrier(3, timeout=60), threading.Event()

    def stalling(asked):
        if asked.sentence not in SENTENCES[:4]:
            stuck.wait()
            released.wait()
        return rightly(asked)

    chat.reply = stalling
    arguments = ["predict", str(path), "--model", "llm", "--project", str(project.folder)]
    # A test runner in the background would pass on its deafness to Ctrl-C.
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from synesth_corpus.cli.app import main; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, *arguments], stderr=subprocess.PIPE
    ) as child:
        try:
            stuck.wait()
            child.send_signal(getattr(signal, how))
            assert b"Traceback" not in child.communicate(timeout=20)[1]
        finally:
            child.kill()
            released.set()
    chat.reply = rightly
    requests = ask(10)[1]
    assert (requests.stored, requests.requests) == (4, 6)


def test_a_dry_run_is_for_a_language_model(project):
    result = run("detect", "很甜", "--model", "sieve", "--dry-run", "--project", project.folder)
    assert "sends no requests" in result.stderr
