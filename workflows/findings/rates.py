"""How many uses are synesthetic, estimated for the corpus and its parts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...files.errors import SynesthError
from ...findings.rates.estimates import estimate
from ...findings.rates.results import Rates, main_words
from ...findings.sampling.groups import KEYS
from ..arguments import lenient
from ..project import Project, open_database, questions_of
from .scope import check_estimable, choose_keys, choose_scope, question_surveys


@lenient
def rates(
    project: Project,
    by: Sequence[str] = (),
    *,
    corpora: Sequence[str] = (),
    genres: Sequence[str] = (),
    modalities: Sequence[str] = (),
    words: Sequence[str] = (),
    difference: Sequence[str] = (),
    differences: bool = False,
    margin: float | None = None,
    without: Sequence[str] = (),
    lexicon: str | Path | None = None,
) -> Rates:
    """Synesthetic uses as a count, a share and per million tokens, with 95% intervals.

    `by` crosses any of corpus, genre, modality, dimension, word, target and one further question.
    `difference` names the groups to compare, and `differences` compares all those of the first key.
    `margin` is the wanted half width of a share's interval, in percentage points. `without` leaves
    words out. `lexicon` is `chen`, `default` or a file: only the words that it lists count, with
    the modalities it gives.
    """
    keys = choose_keys(by, KEYS, questions_of(project))
    if margin is not None and not 0.001 <= margin <= 50:
        raise SynesthError(
            f"A margin is in percentage points, from 0.001 to 50, such as 1; {margin:g} is not."
        )
    with open_database(project).read() as connection:
        survey, scope = choose_scope(
            connection, corpora, genres, lexicon, without, words, modalities
        )
        check_estimable(connection, survey, scope, keys)
        asked = question_surveys(connection, survey, keys)
    if len(asked) > 1:
        raise SynesthError(
            "Rates are by one question at a time. `frequency` and `regress` take several."
        )
    further = asked[0] if asked else None
    compared = difference if difference or differences else None
    found = estimate(
        survey, keys, scope, compared=compared, margin=margin and margin / 100, further=further
    )
    words_named = main_words(found.sampled_part or found.overall, survey.lexicon)
    return replace(found, notes=[*found.notes, *filter(None, [words_named])])
