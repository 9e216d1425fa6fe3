"""What several commands print about rounds and accounts."""

from typing import TYPE_CHECKING

from ...corpus.decisions import FILE, LEAD
from .models import UNTRAINED
from .output import count, say, table

if TYPE_CHECKING:
    from ...workflows import Account, Coverage, Overturned, Pull, Push

STALE_SCREENS = "Label Studio could not be reached. It shows those tasks until the next push."

_MOST_OVERTURNED = 20


def describe_push(result: "Push") -> None:
    if result.pull and result.pull.votes:
        say(f"Stored {count(result.pull.votes, 'answer')} first.")
    describe_surprises(result.pull)
    if result.coverage:
        describe_coverage(result.coverage)
    if result.round is None:
        where = "handed out" if result.workbooks else "on the server"
        say(f"Everything outstanding is now {where}. No new round was started.")
    else:
        reasons = ", ".join(f"{number:,} {reason}" for reason, number in result.reasons.items())
        extra = f", {result.suggestions:,} with a suggestion" if result.suggestions else ""
        say(f"Round {result.round}: {count(result.items, 'item')} ({reasons}){extra}.")
    table(
        ["Annotator", "Sent", "Link or workbook" if result.workbooks else "Link"],
        (
            [name, sent, result.workbooks.get(name) or result.links[name]]
            for name, sent in result.sent.items()
        ),
    )
    if result.trainees:
        say(
            f"In training, and so not on the panel: {', '.join(result.trainees)}. "
            "`synesth-corpus annotator admit NAME` adds someone to it."
        )


def describe_coverage(coverage: "Coverage") -> None:
    if coverage.model == "untrained":
        say(UNTRAINED)
    older = coverage.scored - coverage.current - coverage.sieved
    parts = [f"{coverage.current:,} from the model ({coverage.added:,} just now)"]
    parts += [f"{older:,} from an earlier one"] * bool(older)
    parts += [f"{coverage.sieved:,} from the quicker, rougher sieve"] * bool(coverage.sieved)
    say(f"The pool's {count(coverage.pool, 'occurrence')} have scores: {', '.join(parts)}.")


def describe_account(account: "Account") -> None:
    role = "trainee" if account.trainee else account.role
    say(f"{account.name} ({role if account.active else 'retired'})")
    if account.offline:
        say(f"  Workbook:  {account.workbook or 'none yet: the next round writes it'}")
        return
    say(f"  Link:      {account.link or 'none yet: run `synesth-corpus studio restore`'}")
    say(f"  Login:     {account.login}")
    say(f"  Password:  {account.password or '(their own)'}")


def describe_surprises(pulled: "Pull | None") -> None:
    """What the lead must hear of a pull, even of one that another command made in passing."""
    if pulled is None:
        return
    for found in pulled.annotators:
        for reason, number in found.set_aside.items():
            answers = count(number, "answer")
            say(f"{found.annotator}: {answers} {reason}, kept aside and not counted.")
    describe_overturned(pulled.overturned)


def describe_overturned(changes: "list[Overturned]") -> None:
    if changes:
        say(f"{count(len(changes), 'decision')} changed:")
    for change in changes[:_MOST_OVERTURNED]:
        after = f"{change.after}, by {whose(change.after_by)}" if change.after else "undecided"
        say(f"  {change.id}  {change.sentence}")
        say(f"    was {change.before}, by {whose(change.before_by)}; now {after}")
    if len(changes) > _MOST_OVERTURNED:
        say(f"  and {len(changes) - _MOST_OVERTURNED:,} more.")


def whose(ruled_by: str | None) -> str:
    names = {None: "the votes", LEAD: "the lead", FILE: "an imported file"}
    return names.get(ruled_by, str(ruled_by))
