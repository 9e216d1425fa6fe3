"""Where sentences end. Clauses are joined, so that annotators see the noun that a word describes."""

from collections.abc import Container, Iterable, Iterator
from itertools import accumulate, chain

from ...documents import Document, GivenWords, Token
from .tag_sets import map_tags

# A list that runs on with commas alone is cut at the next clause after this many tokens.
LONG_SENTENCE = 500

SPEAKER_CHANGE = "∥"
_FINAL_MARKS = frozenset([*"。？！?!｡﹖﹗", SPEAKER_CHANGE])
_FINAL_TAGS = frozenset(
    f"{name}CATEGORY" for name in ("PERIOD", "QUESTION", "EXCLANATION", "EXCLAMATION", "SPCHANGE")
)
_CLOSERS = frozenset("」』”’）)》〉】〕﹞")
TRAILERS = _CLOSERS | _FINAL_MARKS
_STRAIGHT_QUOTES = frozenset("\"'＂")
_DOTS = frozenset("．.﹒")
_PAUSES = frozenset("，,；;：:﹐﹔")
_CLAUSE_MARKS = ("，", "、", "；", "：", ",")


def read_words(given: GivenWords) -> Document:
    lines, metadata, faults = given.lines, given.metadata, given.faults
    tokens = list(chain.from_iterable(line for _, line in lines))
    line_ends = list(accumulate(len(line) for _, line in lines))
    cited = [(start, number) for start, (number, _) in zip([0, *line_ends], lines, strict=False)]
    mapped = map_tags(tokens, faults)
    if given.are_sentences:
        return Document(mapped, sorted({*line_ends} - {0}), metadata, faults=faults, lines=cited)
    has_native_tags = mapped is tokens and any(tag for _, tag in tokens)
    mapped, ends = divide_running_text(mapped, line_ends, guess_full_stops=not has_native_tags)
    return Document(mapped, ends, metadata, faults=faults, lines=cited)


def divide_running_text(
    tokens: list[Token], line_ends: list[int], guess_full_stops: bool = True
) -> tuple[list[Token], list[int]]:
    """The tokens and sentence ends of text that does not come one clause a line."""
    # A line ends its sentence, unless it ends as a clause does: some taggers give one a line.
    breaks = {end for end in line_ends if end and tokens[end - 1][0] not in _CLAUSE_MARKS}
    if guess_full_stops:
        tokens = _tag_full_stops(tokens, breaks)
    clause_ends = sorted({*marked_clause_ends(tokens), *line_ends})
    return tokens, _with_closing_quotes(tokens, sentence_ends(tokens, clause_ends, breaks), breaks)


def _with_closing_quotes(tokens: list[Token], ends: list[int], breaks: Container[int]) -> list[int]:
    """A straight quotation mark after a sentence belongs to it if the paragraph has one open."""
    words = [word for word, _ in tokens]
    for quote in _STRAIGHT_QUOTES.intersection(words):
        moved, start, is_open = [], 0, False
        for end in ends:
            is_open = (is_open + words[start:end].count(quote)) % 2 == 1 and end not in breaks
            if is_open and words[end : end + 1] == [quote]:
                end, is_open = end + 1, False
            moved.append(start := max(start, end))
        ends = sorted(set(moved))
    return ends


def _tag_full_stops(tokens: list[Token], breaks: Container[int]) -> list[Token]:
    """Tag the dots of a text that writes ． for 。. In others, a dot divides a foreign name."""
    words = ["", *(word for word, _ in tokens), ""]
    dots = [
        index
        for index, word in enumerate(words[1:-1])
        if word in _DOTS
        and not words[index][-1:].isascii()
        and not (words[index].isnumeric() and (index < 2 or not words[index - 1].isalpha()))
        and not words[index].isdigit()
        and _DOTS.isdisjoint((words[index], words[index + 2]))
    ]
    periods = words.count("。")
    closing = any(index + 1 in breaks or words[index + 2] in _CLOSERS for index in dots)
    if dots and 4 * len(dots) >= periods and (closing or (not periods and len(dots) > 1)):
        tokens = tokens.copy()
        for index in dots:
            tokens[index] = tokens[index][0], "PERIODCATEGORY"
    return tokens


def sentence_ends(
    tokens: list[Token], clause_ends: Iterable[int], breaks: Container[int] = ()
) -> list[int]:
    """Where sentences end: after a clause-final mark, at each of `breaks`, and at the end."""
    ends: list[int] = []
    start, total = 0, len(tokens)
    for end in clause_ends:
        if end <= start:
            continue
        last = tokens[end - 1][0]
        # The two commonest cases are settled without a call.
        final = last not in _PAUSES and (last in _FINAL_MARKS or is_final(tokens, start, end))
        if final or end in breaks or end - start >= LONG_SENTENCE:
            # The corpus opens the next clause with the 」 that closes this sentence.
            while end < total and tokens[end][0] in TRAILERS and end not in breaks:
                end += 1
            ends.append(end)
            start = end
        elif end < total and tokens[end][0] == SPEAKER_CHANGE:
            ends.append(start := end + 1)
    if start < total:
        ends.append(total)
    return ends


def marked_clause_ends(tokens: list[Token]) -> Iterator[int]:
    """Where punctuation ends a clause."""
    for end in range(1, len(tokens)):
        if tokens[end - 1][0] in _PAUSES or is_final(tokens, end - 1, end):
            yield end
    yield len(tokens)


def is_final(tokens: list[Token], start: int, end: int) -> bool:
    """Whether this clause ends its sentence."""
    last = end - 1
    while last > start and tokens[last][0] in _CLOSERS:
        last -= 1
    word, tag = tokens[last]
    if word in _FINAL_MARKS:
        return True
    if word in _PAUSES or tag is None or tag.upper() not in _FINAL_TAGS:
        return False
    # PERIODCATEGORY also tags the dot in １．
    return not (word in _DOTS and last > 0 and tokens[last - 1][0].isnumeric())


def is_final_alone(token: Token) -> bool | None:
    """Whether a clause with this last token ends its sentence; None if earlier tokens decide."""
    return None if token[0] in _CLOSERS or token[0] in _DOTS else is_final([token], 0, 1)
