"""The `evaluate` command."""

from typer import Option

from .. import workflows
from ..files.display.wording import with_interval
from .evaluate_annotator import describe_as_annotator
from .shared import options
from .shared.command import Call, command
from .shared.models import BUNDLED, UNTRAINED, check_question_options
from .shared.output import count, say, table
from .shared.requests import describe_dry_run, describe_requests

_FEW = 10
_TITLES = {
    "all": "All",
    "unseen-words": "Words that were in none of the decisions it trained on",
    "random-blind": "Drawn at random and judged with no suggestion",
    "rest": "The rest: chosen by a model, imported, or judged with a suggestion",
}
_ANSWERS = {
    "accuracy": "Accuracy",
    "f1": "Synesthetic F1",
    "average_precision": "Average precision",
    "brier": "Brier score (lower is better)",
    "calibration_error": "Calibration error (lower is better)",
}
_ONE_ANSWER = {"f1": "F1", "average_precision": "average precision", "auc": "AUC"}
_DETECTION = {
    "precision": "Span precision",
    "recall": "Span recall",
    "f1": "Span F1",
    "original_f1": "Original modality, weighted F1",
    "target_f1": "Target modality, weighted F1",
}


@command(runs_model=True)
def evaluate(
    call: Call,
    file: options.Records = None,
    model: options.Model = None,
    question: options.Question = None,
    dataset: str | None = Option(
        None, help="Score on the test split of this version from `balance`."
    ),
    seed: options.Seed = 0,
    encoder: options.FirstEncoder = None,
    allowance: float = Option(
        0.15,
        min=0,
        max=0.2,
        help="How far a model may fall short of an annotator and still stand in for one: 0.2 for "
        "experts, 0.15 for trained students, 0.1 for a crowd.",
    ),
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
    dry_run: options.DryRun = False,
) -> None:
    """Score a model on sentences that it never trained on, and set it beside the annotators.

    Example: synesth-corpus evaluate
    """
    if question is None:
        call.show(call.forward(workflows.evaluate, path=file), describe_evaluation)
    else:
        check_question_options(call.options, "model", "seed")
        call.show(call.forward(workflows.evaluate_question, path=file), _describe_question)


def describe_evaluation(result: "workflows.Evaluation") -> None:
    if result.requests and result.requests.dry_run:
        describe_dry_run(result.requests)
        return
    describe_requests(result.requests)
    where = f" on the test split of {result.dataset}" if result.dataset else ""
    say(f"{result.model}{where}, with 95% bootstrap intervals.")
    if result.model in BUNDLED:
        say(UNTRAINED)
    if result.left_out:
        met = "are examples in its prompt" if result.requests else "it trained on"
        say(f"Left out: {count(result.left_out, 'occurrence')} in sentences that {met}.")
    if result.without_suggestion:
        say(f"Left out: {count(result.without_suggestion, 'occurrence')} with no suggestion.")
    trained = result.without_suggestion is None and not result.requests
    for each in result.groups:
        _describe_group(each, "Word's commonest answer" if trained else "Word's original sense")
        if each.name == "unseen-words" and result.starter:
            say(
                "It may have met these words in the starter set. To score words that are wholly "
                "new to it, train with --no-starter."
            )
    if not result.groups:
        say("It answered nothing, so it has no scores.")
    elif not any(each.name == "random-blind" for each in result.groups):
        say("\nNone is on record as both drawn at random and judged with no suggestion.")
    if result.as_annotator:
        describe_as_annotator(result.as_annotator)
    elif not result.dataset:
        say(
            "\nTo tell whether it could stand in for an annotator takes items with several votes, "
            "drawn at random and judged with no suggestion. There are none that it may be scored on."
        )


def _describe_group(scored: "workflows.Group", baseline: str) -> None:
    items = count(scored.items, "occurrence")
    say(f"\n{_TITLES[scored.name]} ({items}, {scored.synesthetic:,} synesthetic)\n")
    rows = [
        [title, _shown(getattr(scored.answers, name)), _shown(getattr(scored.baseline, name))]
        for name, title in _ANSWERS.items()
    ]
    if found := scored.detection:
        rows += [[title, _shown(getattr(found, name)), ""] for name, title in _DETECTION.items()]
    table(["", "Model", baseline], rows)
    if scored.weighted:
        say("Each item is weighted by the occurrences that it stands for.")
    if not scored.synesthetic:
        say("With no synesthetic use, synesthetic F1 and average precision are undefined.")
    elif scored.synesthetic < _FEW:
        say(
            "With so few synesthetic uses, even the intervals of F1 and average precision are rough."
        )


def _describe_question(result: "workflows.QuestionEvaluation") -> None:
    say(f"{result.model} on {result.question}, with 95% bootstrap intervals.")
    if result.left_out:
        say(f"Left out: {count(result.left_out, 'occurrence')} in sentences that it trained on.")
    for group in result.groups:
        say(f"\n{_TITLES[group.name]} ({count(group.items, 'occurrence')})\n")
        both = group.figures, group.baseline
        rows = [["Accuracy", *(_shown(each.accuracy) for each in both)]]
        rows += [
            [f"{answer} ({items:,}): {title}"]
            + [_shown(getattr(each.by_answer[answer], name)) for each in both]
            for answer, items in group.counts.items()
            if items
            for name, title in _ONE_ANSWER.items()
        ]
        table(["", "Model", "Word's commonest answer"], rows)
        if any(0 < items < _FEW for items in group.counts.values()):
            say(f"For an answer with fewer than {_FEW} occurrences, even the intervals are rough.")


def _shown(estimate: "workflows.Interval[float | None] | None") -> str:
    return with_interval(estimate) if estimate else "undefined"
