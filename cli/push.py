"""The `push` command."""

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.rounds import describe_push


@command(runs_model=True)
def push(
    call: Call,
    size: options.Size = 100,
    select: options.Select = "random",
    words: options.OnlyWords = None,
    modalities: list[str] | None = Option(
        None, "--modality", help="Only words of this original modality; may be repeated."
    ),
    genres: list[str] | None = Option(None, "--genre", help="Only this genre; may be repeated."),
    corpora: options.Corpora = None,
    per_word: options.PerWord = None,
    random_share: options.RandomShare = 0.1,
    assist: bool = Option(False, "--assist", help="Show the model's guess."),
    blind_share: options.BlindShare = 0.2,
    pilot: bool = Option(False, "--pilot", help="Leave this round out of the headline kappa."),
    checks: options.Checks = 0,
    annotators: options.Annotators = None,
    seed: options.RoundSeed = None,
    model: options.Model = None,
    encoder: options.FirstEncoder = None,
    budget: options.Budget = 120,
    sheets: options.Sheets = None,
    resend: bool = Option(False, "--resend", help="Start no round; send again what is unanswered."),
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
    dry_run: options.DryRun = False,
) -> None:
    """Send a new round to the annotators, or finish one that was cut off.

    Example: synesth-corpus push --size 200 --select synesthetic
    """
    call.show(call.forward(workflows.push), describe_push)
