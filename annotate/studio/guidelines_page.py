"""The guidelines as HTML for the screen."""

import re

from markdown_it import MarkdownIt

# Markdown takes `**「長」**指` for plain asterisks, expecting a space beside the punctuation.
# Chinese has no spaces, so a word joiner goes between the two while the text is parsed.
_JOINER = "\u2060"
_PUNCTUATION = r"""[().,:;!?"']|[^\w\s\x00-\x7f]"""
_BESIDE_ASTERISK = re.compile(rf"(?<={_PUNCTUATION})(?=\*)|(?<=\*)(?={_PUNCTUATION})")


def render(guidelines: str) -> str:
    """The opening section shows, and each later one is folded under its heading.

    The screen draws all this again for each item, and what is folded need not be laid out.
    """
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
    markdown.enable("table").disable("image")
    tokens = markdown.parse(_BESIDE_ASTERISK.sub(_JOINER, guidelines))

    def html(start: int, end: int | None) -> str:
        return str(markdown.renderer.render(tokens[start:end], markdown.options, {}))

    # A heading is three tokens. One that only introduces another heading stays in view.
    headings = [n for n, t in enumerate(tokens) if t.type == "heading_open" and not t.level]
    sections = [
        (start, end)
        for start, end in zip(headings, [*headings[1:], len(tokens)], strict=False)
        if start > 3 * headings.index(start)
    ]
    page = html(0, sections[0][0] if sections else None) + "".join(
        f"<details><summary>{html(start, start + 3)}</summary>{html(start + 3, end)}</details>"
        if end > start + 3
        else html(start, end)
        for start, end in sections
    )
    return page.replace(_JOINER, "")
