"""Word's files, as they print once tracked changes are accepted. A paragraph stands for a line.

Only the part that holds the body is parsed, so macros or a lost picture do no harm. python-docx
refuses those, and it and mammoth both keep hidden text and lose the characters under pinyin.
"""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any, TextIO

from ...files.office import WORD_BODIES, check_unpacking, reading, xml_part
from ..languages import Language
from .base import Block, Reader
from .embedded_text import unmarked_documents

_STYLES = "word/styles.xml"
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t"}
# Moved text and text boxes are stored twice, and `rt` is a reading of the text.
_UNREAD = ("{*}del", "{*}moveFrom", "{*}rt", "{*}Fallback")
# A phonetic guide may be a field, whose instruction holds the text: EQ \o\ad(\s\up 9(tián),甜)
_GUIDE = re.compile(
    r"\s*EQ\b.{0,200}?\\o(?:\\a\w)?\(\\s\\(?:up|do) ?\d+\([^()]*\)[,;](.*)\)\s*", re.S
)


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    with reading("Word document"), zipfile.ZipFile(stream.buffer) as file:
        check_unpacking(stream.buffer)
        body = xml_part(file, next(name for name in WORD_BODIES if name in file.namelist()))
        styles = xml_part(file, _STYLES) if _STYLES in file.namelist() else []
    hidden = {
        name
        for style in styles
        if _hides(style)
        for key, name in style.items()
        if key.endswith("styleId")
    }
    return unmarked_documents(
        "".join(_paragraph(each, hidden) for each in body.iter("{*}p")), language
    )


def _paragraph(paragraph: Any, hidden_styles: set[str]) -> str:
    text = instruction = ""
    for run in paragraph.iter("{*}r"):
        if next(run.iterancestors("{*}p")) is paragraph and _is_shown(
            run, paragraph, hidden_styles
        ):
            for part in run:
                name = part.tag.rpartition("}")[2]
                if name == "instrText":
                    instruction += part.text or ""
                elif name == "fldChar":
                    text += guide[1] if (guide := _GUIDE.fullmatch(instruction)) else ""
                    instruction = ""
                else:
                    text += part.text or "" if name == "t" else _CHARACTERS.get(name, "")
    # Deleting a paragraph's mark joins it to the next.
    return text + "\n" * (paragraph.find("{*}pPr/{*}rPr/{*}del") is None)


def _is_shown(run: Any, paragraph: Any, hidden_styles: set[str]) -> bool:
    styles = [*run.iterfind("{*}rPr/{*}rStyle"), *paragraph.iterfind("{*}pPr/{*}pStyle")]
    is_hidden = _hides(run) or any(hidden_styles.intersection(each.values()) for each in styles)
    return not is_hidden and next(run.iterancestors(*_UNREAD), None) is None


def _hides(run_or_style: Any) -> bool:
    setting = run_or_style.find("{*}rPr/{*}vanish")
    return setting is not None and not {"0", "false", "off"}.intersection(setting.values())


def reader(language: Language) -> Reader:
    return Reader("docx", partial(_split, language=language), tagged=False, binary=True)
