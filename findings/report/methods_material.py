"""What the methods paragraph says of the texts, and of how the occurrences were found in them."""

from collections.abc import Iterator
from importlib.metadata import version

from ...files.display.wording import count, listed, some
from .facts import Facts
from .lexicon_credit import credit

_MOST_PHRASES = 10


def material(facts: Facts) -> Iterator[str]:
    named = [
        f"“{name}” ({count(tokens, 'token') if tokens else 'imported sentences'})"
        for name, tokens in facts.corpora.items()
    ]
    yield (
        f"The material was the {'corpora' if len(named) > 1 else 'corpus'} {listed(named)}, "
        f"processed with synesth-corpus {version('synesth-corpus')}."
    )
    yield from _segmenting(facts)
    found = count(facts.occurrences - facts.census.set_aside, "occurrence")
    yield (
        f"The material holds {'at least ' * bool(facts.no_survey)}{found} of the words of a lexicon "
        f"of {count(len(facts.lexicon.active), 'sensory word')}, each with an original modality."
    )
    yield from credit(facts.lexicon)
    yield from _left_out(facts)
    if facts.repeats:
        yield (
            f"Repeated sentences account for {facts.repeats:,} of the occurrences, beyond their "
            "first copies. Such a sentence was judged once, and its answer holds for every copy: "
            "rates and transfers count each copy, and the figures on annotation count one."
        )


def _segmenting(facts: Facts) -> Iterator[str]:
    def texts(names: list[str]) -> str:
        return listed([f"“{name}”" for name in names])

    by_kind: dict[frozenset[str | None], list[str]] = {}
    for name, used in facts.segmenters.items():
        by_kind.setdefault(frozenset(used), []).append(name)
    for segmenters, names in by_kind.items():
        if segmenters == {""}:
            yield f"The texts of {texts(names)} came divided into words, which were kept."
        elif segmenters:
            programs = sorted(filter(None, segmenters))
            whole = not segmenters & {"", None}
            which = "The texts of {} were" if whole else "Any untagged prose in {} was"
            if facts.lexicon.language.spaced:
                yield (
                    f"{which.format(texts(names))} divided into sentences and words automatically "
                    f"({'; '.join(programs)}), and inflected forms counted where their lemma was known."
                )
                continue
            version = "" if None in segmenters else f" ({listed(programs)})"
            yield (
                f"{which.format(texts(names))} divided into words and tagged automatically with "
                f"jieba-rs{version}, with the lexicon’s words added to its dictionary."
            )


def _left_out(facts: Facts) -> Iterator[str]:
    if facts.dropped_tags:
        where = " in some of the texts" * bool(facts.read_unalike)
        yield f"Matches were excluded{where} if tagged as any of {', '.join(facts.dropped_tags)}."
    phrases = list(dict.fromkeys(each for entry in facts.lexicon.active for each in entry.exclude))
    if phrases:
        yield (
            f"Matches inside {count(len(phrases), 'listed phrase')} were excluded "
            f"({some(phrases, _MOST_PHRASES, ', ')})."
        )
    if facts.census.set_aside:
        yield (
            "Not counted, because the word was retired from the lexicon or the text was removed or "
            f"changed: {count(facts.census.set_aside, 'occurrence')}."
        )
