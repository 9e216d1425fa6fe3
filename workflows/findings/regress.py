"""What makes a use likelier to be synesthetic, with several factors taken together."""

from collections.abc import Sequence
from pathlib import Path

from ...files.errors import SynesthError
from ...findings.regression.fitting import FACTORS, fit
from ...findings.regression.results import Regression
from ..arguments import lenient
from ..project import Project, open_database, questions_of
from .scope import check_estimable, choose_keys, choose_scope, question_surveys


@lenient
def regress(
    project: Project,
    by: Sequence[str] = (),
    *,
    reference: Sequence[str] = (),
    corpora: Sequence[str] = (),
    genres: Sequence[str] = (),
    modalities: Sequence[str] = (),
    without: Sequence[str] = (),
    lexicon: str | Path | None = None,
) -> Regression:
    """Odds ratios from a weighted logistic regression, with 95% intervals clustered by word.

    `by` names the factors: corpus, genre, modality, dimension or a further question. Each level is
    compared with the factor's first, or with the one named in `reference`. `without` and `lexicon`
    are as for `rates`.
    """
    if not (factors := choose_keys(by, FACTORS, questions_of(project))):
        raise SynesthError("Name the factors with `--by`, as in `--by corpus --by modality`.")
    with open_database(project).read() as connection:
        survey, scope = choose_scope(connection, corpora, genres, lexicon, without, (), modalities)
        check_estimable(connection, survey, scope, factors)
        further = question_surveys(connection, survey, factors)
    return fit(survey, factors, scope, reference, further)
