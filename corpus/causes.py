"""The refusals of daily work, named so that a front can put them in its own words."""

from enum import StrEnum, auto


class Cause(StrEnum):
    # Of a text
    NOT_TEXT = auto()
    NOT_IN_LANGUAGE = auto()
    SCANNED = auto()
    UNCLEAR_COLUMN = auto()
    MISREAD = auto()
    # Of a person
    UNFIT_NAME = auto()
    UNKNOWN_PERSON = auto()
    MISTYPED_NAME = auto()
    OWN_REPLACEMENT = auto()
    STILL_HAS_TASKS = auto()
    # Of a round
    ONLY_TRAINEES = auto()
    NOTHING_LEFT = auto()
    NO_KNOWN_ITEM_LEFT = auto()
    SERVER_DOWN = auto()
    # Of a workbook
    WORKBOOK_GONE = auto()
    NOT_A_WORKBOOK = auto()
    FOREIGN_WORKBOOK = auto()
    BAD_ROWS = auto()
    # Of a search or a figure
    UNKNOWN_WORD = auto()
    NO_OCCURRENCE = auto()
    TOO_FEW_DECISIONS = auto()
