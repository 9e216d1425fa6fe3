"""The public Python API: one function for each command.

Each is imported when it is first used, since some need libraries that take seconds to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..corpus.errors import SynesthError
    from .adjudication import adjudicate
    from .agreement import kappa
    from .balancing import balance
    from .detection import detect
    from .doubting import doubts
    from .evaluation import evaluate
    from .exporting import export
    from .extraction import extract
    from .importing import import_records
    from .lexicon_editing import (
        check_lexicon,
        export_lexicon,
        load_lexicon,
        show_lexicon,
        write_review_sheet,
    )
    from .looping import loop
    from .model_registry import import_model, list_models, use_model
    from .modelling import train_quick
    from .overview import mark_pilot, status
    from .predicting import predict
    from .probing import probe
    from .project import Project
    from .pulling import pull
    from .pushing import ask_again, push, qualify, restore_studio
    from .reporting.page import report
    from .safekeeping import back_up, list_backups, restore_backup
    from .searching import concordance, frequencies
    from .serving import studio_connect, studio_down, studio_status, studio_up
    from .simulating import simulate
    from .teaching import load_guidelines, load_known_items, qualification_scores, show_guidelines
    from .team import add_annotators, list_annotators, retire_annotator
    from .training import train

_MODULES = {
    "..corpus.errors": ["SynesthError"],
    ".adjudication": ["adjudicate"],
    ".agreement": ["kappa"],
    ".balancing": ["balance"],
    ".exporting": ["export"],
    ".extraction": ["extract"],
    ".importing": ["import_records"],
    ".lexicon_editing": [
        "check_lexicon",
        "export_lexicon",
        "load_lexicon",
        "show_lexicon",
        "write_review_sheet",
    ],
    ".detection": ["detect"],
    ".doubting": ["doubts"],
    ".looping": ["loop"],
    ".simulating": ["simulate"],
    ".evaluation": ["evaluate"],
    ".model_registry": ["import_model", "list_models", "use_model"],
    ".training": ["train"],
    ".modelling": ["train_quick"],
    ".predicting": ["predict"],
    ".probing": ["probe"],
    ".overview": ["mark_pilot", "status"],
    ".project": ["Project"],
    ".pulling": ["pull"],
    ".pushing": ["ask_again", "push", "qualify", "restore_studio"],
    ".reporting.page": ["report"],
    ".safekeeping": ["back_up", "list_backups", "restore_backup"],
    ".searching": ["concordance", "frequencies"],
    ".serving": ["studio_connect", "studio_down", "studio_status", "studio_up"],
    ".teaching": ["load_guidelines", "load_known_items", "qualification_scores", "show_guidelines"],
    ".team": ["add_annotators", "list_annotators", "retire_annotator"],
}

__all__ = [
    "Project",
    "SynesthError",
    "add_annotators",
    "adjudicate",
    "ask_again",
    "back_up",
    "balance",
    "check_lexicon",
    "concordance",
    "detect",
    "doubts",
    "evaluate",
    "export",
    "export_lexicon",
    "extract",
    "frequencies",
    "import_model",
    "import_records",
    "kappa",
    "list_annotators",
    "list_backups",
    "list_models",
    "load_guidelines",
    "load_known_items",
    "load_lexicon",
    "loop",
    "mark_pilot",
    "predict",
    "probe",
    "pull",
    "push",
    "qualification_scores",
    "qualify",
    "report",
    "restore_backup",
    "restore_studio",
    "retire_annotator",
    "show_guidelines",
    "show_lexicon",
    "simulate",
    "status",
    "studio_connect",
    "studio_down",
    "studio_status",
    "studio_up",
    "train",
    "train_quick",
    "use_model",
    "write_review_sheet",
]


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
