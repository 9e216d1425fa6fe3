"""What several commands print about rounds and accounts."""

from ... import workflows
from ...corpus.decisions import FILE, LEAD
from ...files.display.wording import quoted
from ...workflows.teamwork import past_pulls
from .models import BUNDLED, UNTRAINED
from .output import count, say, table
from .requests import describe_dry_run, describe_requests

STALE_SCREENS = "Label Studio could not be reached. It shows those tasks until the next push."

_MOST_OVERTURNED, _MOST_KEPT = 20, 10


def describe_push(result: "workflows.Push") -> None:
    if result.requests and result.requests.dry_run:
        describe_dry_run(result.requests, at_most=True)
        return
    if result.pull and result.pull.votes:
        say(f"Stored {count(result.pull.votes, 'answer')} first.")
    describe_surprises(result.pull)
    describe_requests(result.requests)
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


def describe_coverage(coverage: "workflows.Coverage") -> None:
    if coverage.model in BUNDLED:
        say(UNTRAINED)
    older = coverage.scored - coverage.current - coverage.sieved
    parts = [f"{coverage.current:,} from the model ({coverage.added:,} just now)"]
    parts += [f"{older:,} from an earlier one"] * bool(older)
    parts += [f"{coverage.sieved:,} from the quicker sieve"] * bool(coverage.sieved)
    say(f"The pool's {count(coverage.pool, 'occurrence')} have scores: {', '.join(parts)}.")


def describe_account(account: "workflows.Account") -> None:
    role = "trainee" if account.trainee else account.role
    say(f"{account.name} ({role if account.active else 'retired'})")
    if account.offline:
        say(f"  Workbook:  {account.workbook or 'none yet: the next round writes it'}")
        return
    say(f"  Link:      {account.link or 'none yet: run `synesth-corpus studio restore`'}")
    say(f"  Login:     {account.login}")
    say(f"  Password:  {account.password or '(their own)'}")


def describe_question(question: "workflows.QuestionProgress") -> None:
    remarks = [f"of {' and '.join(question.when)} uses"] * bool(question.when)
    remarks += ["retired"] * question.retired
    answers = ", ".join(f"{number:,} {answer}" for answer, number in question.decided.items())
    say(
        f"Question {', '.join([question.name, *remarks])}: {sum(question.decided.values()):,} "
        f"decided ({answers}), {question.disputed:,} disputed, {question.awaited:,} awaiting votes, "
        f"{question.unasked:,} without an answer."
    )


def describe_surprises(pulled: "workflows.Pull | None") -> None:
    """What the lead must hear of a pull, even of one that another command made in passing."""
    if pulled is None:
        return
    past_pulls.mark_told(pulled)
    for found in pulled.annotators:
        for reason, number in found.set_aside.items():
            answers = count(number, "answer")
            say(f"{found.annotator}: {answers} {reason}, kept aside and not counted.")
            for kept in [each for each in found.kept_aside if each.reason == reason][:_MOST_KEPT]:
                say(f"  {kept.sentence}  {kept.answer or 'no answer'}")
            if number > _MOST_KEPT:
                say(f"  and {number - _MOST_KEPT:,} more.")
    for workbook in pulled.kept_workbooks:
        _describe_kept(workbook)
    describe_overturned(pulled.overturned)


def _describe_kept(workbook: "workflows.KeptWorkbook") -> None:
    if workbook.unknown:
        say(
            f"{workbook.file} has {count(workbook.unknown, 'answer')} to questions that are not in "
            "the restored database. They are kept, and not counted. Extract your texts again, and "
            "then say whose they are:"
        )
    else:
        say(
            f"If {workbook.file} holds {workbook.annotator}'s latest answers, run the command below. "
            "If they are someone else's, put that name at its end."
        )
    name = quoted(workbook.annotator or "NAME")
    say(f"  synesth-corpus pull {quoted(workbook.kept_as)} --annotator {name}")


def describe_overturned(changes: "list[workflows.Overturned]") -> None:
    if changes:
        say(f"{count(len(changes), 'decision')} changed:")
    for change in changes[:_MOST_OVERTURNED]:
        after = f"{change.after}, by {whose(change.after_by)}" if change.after else "undecided"
        say(f"  {change.id}  {change.sentence}")
        about = f"{change.question} " if change.question else ""
        say(f"    {about}was {change.before}, by {whose(change.before_by)}; now {after}")
    if len(changes) > _MOST_OVERTURNED:
        say(f"  and {len(changes) - _MOST_OVERTURNED:,} more.")


def whose(ruled_by: str | None) -> str:
    names = {None: "the votes", LEAD: "the lead", FILE: "an imported file"}
    return names.get(ruled_by, str(ruled_by))
