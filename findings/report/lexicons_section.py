"""The main findings again, with the modalities that people give the words."""

from collections.abc import Iterator
from dataclasses import replace

from ...corpus.lexicon_choice import NORMS, as_people_rate
from ...files.display.table import Rows, Table
from ...files.display.wording import count, percent, with_interval
from ..rates.estimates import estimate
from ..sampling.groups import members
from ..transfers.direction import HIERARCHIES
from ..transfers.weighted import congruent_shares
from .blocks import Block
from .facts import Facts

_MOST_CORPORA = 6


def lexicons(facts: Facts) -> Iterator[Block]:
    rated, shared = as_people_rate(facts.lexicon)
    changed = sum(rated[word].modality is not facts.lexicon[word].modality for word in shared)
    if not (facts.survey and facts.synesthetic and changed):
        return
    scope, surveys = replace(facts.scope, words=shared), (facts.survey, facts.survey.recoded(rated))
    by = ["corpus"] * (1 < len(facts.corpora) <= _MOST_CORPORA and not facts.read_unalike)
    ours, theirs = (estimate(survey, by, scope) for survey in surveys)
    if not ours.overall.share:
        return
    pairs = [(ours.overall, theirs.overall), *zip(ours.rows * bool(by), theirs.rows, strict=False)]
    rows: Rows = [
        [
            f"Synesthetic share, {pair[0].keys.get('corpus', 'all')}",
            *(with_interval(rate.share, percent, rate.exact) for rate in pair),
        ]
        for pair in pairs
    ]
    group, _ = members(facts.survey, scope)
    shares = [congruent_shares(survey, group) for survey in surveys]
    for name in HIERARCHIES:
        shown = (with_interval(each[name], percent, ours.overall.exact) for each in shares)
        rows.append([f"Transfers that follow {name.capitalize()}", *shown])
    norms = NORMS[facts.lexicon.language]
    yield (
        "Whether a use is synesthetic depends on the word’s original modality. In the norms of "
        f"{norms.authors}, people rated {count(len(shared), 'word')} of this project’s "
        f"lexicon, and rated {changed:,} of those highest for another sense. Both columns count "
        f"only the {count(ours.overall.occurrences, 'occurrence')} of the rated words."
    )
    notes = ["Brackets hold 95% intervals of sampling from these texts."] * (not ours.overall.exact)
    header = ["Finding", "This project’s lexicon", norms.title]
    yield Table("two-lexicons", "The findings under two lexicons", header, rows, notes)
