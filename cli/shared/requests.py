"""What several commands print about a language model's requests."""

from collections.abc import Callable

from ... import workflows
from .output import count, say

_ESTIMATED = "Tokens are estimated at one for each Chinese character and one for four letters"
_TOKENS_FROM = {
    "characters": f"{_ESTIMATED}. Your server may count up to twice as many.",
    "scaled": f"{_ESTIMATED}, and scaled by the server's count for the trial request.",
}
_UNANSWERED = {
    "unreadable": "unreadable",
    "refused": "refused",
    "truncated": "cut off",
    "failed": "failed on the server",
}


def describe_dry_run(asked: "workflows.Requests", at_most: bool = False) -> None:
    requests = "at most " * at_most + count(asked.requests, "request")
    say(f"This would send {requests} to {asked.model}, at {asked.url}.")
    if asked.requests:
        say(f"That is about {_tokens(asked)}. {_TOKENS_FROM[asked.tokens_from]}")
    if asked.stored and not at_most:
        say(f"Replies for {count(asked.stored, 'more occurrence')} are stored already.")
    if asked.requests > asked.max_requests:
        say(f"To allow so many, add --max-requests {asked.requests}.")
    say("This was a dry run: nothing was sent.")


def describe_requests(asked: "workflows.Requests | None", say: Callable[[str], None] = say) -> None:
    if asked is None:
        return
    about = "about " * (asked.tokens_from != "server")
    tokens = f" ({about}{_tokens(asked)})" * bool(asked.requests)
    stored = f", and used {asked.stored:,} stored {'reply' if asked.stored == 1 else 'replies'}"
    say(
        f"Sent {count(asked.requests, 'request')} to {asked.model}{tokens}"
        f"{stored * bool(asked.stored)}. The prompt's version is {asked.prompt}."
    )
    if asked.unanswered:
        kinds = ", ".join(f"{n:,} {_UNANSWERED[kind]}" for kind, n in asked.unanswered.items())
        example = f" One reply was: {asked.unanswered_example}" * bool(asked.unanswered_example)
        missing = count(sum(asked.unanswered.values()), "occurrence")
        say(f"It gave no answer for {missing} ({kinds}), and none was guessed.{example}")
    if asked.without_probabilities:
        say(
            f"{count(asked.without_probabilities, 'answer')} came without probabilities. Such an "
            "answer is shown with a probability of 1."
        )


def _tokens(asked: "workflows.Requests") -> str:
    return f"{asked.prompt_tokens:,} tokens in and {asked.reply_tokens:,} out"
