"""What several commands print about rounds and accounts."""

from typing import TYPE_CHECKING

from .models import UNTRAINED
from .output import count, say, table

if TYPE_CHECKING:
    from ...workflows import Account, Coverage, Push


def describe_push(result: "Push") -> None:
    if result.coverage:
        describe_coverage(result.coverage)
    if result.round is None:
        say("Everything outstanding is now on the server. No new round was started.")
    else:
        reasons = ", ".join(f"{number:,} {reason}" for reason, number in result.reasons.items())
        extra = f", {result.suggestions:,} with a suggestion" if result.suggestions else ""
        say(f"Round {result.round}: {count(result.items, 'item')} ({reasons}){extra}.")
    table(
        ["Annotator", "Sent", "Link"],
        ([name, sent, result.links[name]] for name, sent in result.sent.items()),
    )


def describe_coverage(coverage: "Coverage") -> None:
    if coverage.model == "untrained":
        say(UNTRAINED)
    older = coverage.scored - coverage.current
    say(
        f"{coverage.scored:,} of the {coverage.pool:,} occurrences in the pool have a score "
        f"({coverage.added:,} scored now" + f", {older:,} by an earlier model" * bool(older) + ")."
    )


def describe_account(account: "Account") -> None:
    say(f"{account.name} ({account.role if account.active else 'retired'})")
    say(f"  Link:      {account.link or 'none yet: run `synesth-corpus studio restore`'}")
    say(f"  Login:     {account.login}")
    say(f"  Password:  {account.password or '(their own)'}")
