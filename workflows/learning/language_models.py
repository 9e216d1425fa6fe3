"""A project's language models: their prompts, and what the commands that ask them share."""

from collections.abc import Sequence

from ...annotate.studio.screen import default_guidelines, wording_in
from ...corpus.decisions import Basis
from ...corpus.occurrences import Occurrence, text_hash, use_id
from ...corpus.records import Record
from ...db.annotation import guidelines
from ...db.engine import Database
from ...db.scores.predictions import Scored
from ...db.texts import lexicons, occurrences
from ...files.errors import SynesthError
from ...model.interface import Model
from ...model.remote.examples import choose_examples
from ...model.remote.model import LanguageModel, Requests
from ...model.remote.prompt import Prompt
from ...model.remote.settings import Settings
from ...model.sieve.model import Sieve
from ..project import Project, has_database, language_of, models_folder, open_database
from .consent import may_send
from .decisions import decisions_if_any, labelled

_LONG_EXAMPLE = 60
_SIEVE_SHARE = 0.25


def language_model(project: Project, settings: Settings, max_requests: int) -> LanguageModel:
    prompt, agreed = prompt_for(project, settings), may_send(project, settings.address)
    return LanguageModel(settings, prompt, models_folder(project), agreed, max_requests)


def prompt_for(project: Project, settings: Settings) -> Prompt:
    stored = None
    if has_database(project):
        with open_database(project).read() as connection:
            stored = guidelines.current(connection)
    candidates = labelled(sorted(decisions_if_any(project), key=_drawbacks))
    examples = choose_examples(candidates, settings.most_examples, settings.examples)
    text = stored.text if stored else default_guidelines(wording_in(language_of(project)))
    return Prompt(text, examples, not language_of(project).spaced)


def _drawbacks(record: Record) -> tuple[bool, bool, bool, str]:
    """As an example. One taken from the random sample is lost to `evaluate`."""
    ballot, use = record.ballot, record.occurrence
    contested = bool(ballot.decision and ballot.decision.basis is Basis.MAJORITY)
    is_long = len(use.text) > _LONG_EXAMPLE
    return ballot.selection.by_chance, contested, is_long, text_hash(use_id(use))


def sending(model: Model) -> LanguageModel:
    """For a dry run."""
    if not isinstance(model, LanguageModel):
        raise SynesthError(
            f"{model.name} sends no requests, so there is nothing for --dry-run to count. Name a "
            "language model with --model."
        )
    return model


def check_affordable(model: Model, uses: Sequence[Occurrence]) -> None:
    """For a command that gives a model its uses a part at a time."""
    if isinstance(model, LanguageModel):
        model.check_affordable(uses)


def requests_of(model: Model | None) -> Requests | None:
    return model.requests() if isinstance(model, LanguageModel) else None


def keep_requests(model: Model, number: int) -> None:
    """Keep so many of its requests from the pool, for the round's own items."""
    if model.most_uses is not None:
        model.most_uses = max(0, model.most_uses - number)


def tempered(database: Database, model: Model, scores: dict[int, Scored]) -> dict[int, Scored]:
    """The scores to draw a round by. A language model's are mixed with the sieve's.

    Many give no probabilities, or are sure of everything. Alone, their scores would rank nothing as
    uncertain, and give the uses that they have read the least chance in an `estimate` round.
    """
    if not isinstance(model, LanguageModel):
        return scores
    read = [row_id for row_id, scored in scores.items() if scored.model == model.key]
    with database.read() as connection:
        lexicon = lexicons.load(connection)
        uses = occurrences.load(connection, read, lexicon, brief=True)
    opinions = Sieve(lexicon.language.code).probabilities(list(uses.values()))
    mixed = dict(scores)
    for row_id, second in zip(uses, opinions, strict=True):
        first = scores[row_id].probabilities
        odds = {a: (1 - _SIEVE_SHARE) * p + _SIEVE_SHARE * second[a] for a, p in first.items()}
        mixed[row_id] = Scored(model.key, odds)
    return mixed
