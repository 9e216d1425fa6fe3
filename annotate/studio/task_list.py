"""Label Studio's own list of tasks, which the lead sees, and annotators where there is no guard."""

from collections.abc import Sequence
from contextlib import suppress

from ...files.errors import SynesthError
from .annotations import Task
from .client import Json, Studio
from .guard.conventions import values
from .guard.wording import Wording

_SHOWN = {"data.sentence": 470, "data.place": 180,
          "data.cache_answer": 150, "data.cache_comment": 220}  # fmt: skip
_OTHERS = (
    "id", "inner_id", "completed_at", "total_annotations", "cancelled_annotations",
    "total_predictions", "annotators", "annotations_ids", "annotations_results", "predictions_score",
    "predictions_model_versions", "predictions_results", "file_upload", "storage_filename",
    "created_at", "updated_at", "updated_by", "avg_lead_time", "draft_exists",
    *(f"data.{name}" for name in ("left", "word", "right", "before", "after", "item", "owner",
                                  "suggestion", "votes", "notice", "closed", "asks", "alone",
                                  "answers")),
)  # fmt: skip
_TAB: Json = {
    "key": "items",
    # The permanent link serves only what passes the first tab's filter. A virtual tab keeps its
    # filter in the page's address, and never saves it.
    "virtual": True,
    "editable": False,
    "deletable": False,
    "columnsWidth": {f"tasks:{column}": width for column, width in _SHOWN.items()},
    "hiddenColumns": {
        "explore": [f"tasks:{column}" for column in _OTHERS],
        "labeling": [f"tasks:{c}" for c in (*_OTHERS, *_SHOWN) if c != "data.sentence"],
    },
}
# The server copies answers one task at a time. Any beyond these wait for a later full pull.
_MOST_COPIED = 500


def keep_first_tab(studio: Studio, project_id: int, wording: Wording) -> None:
    """Put our tab first, in place of one that could hide work. People's own tabs stay."""
    tabs, wanted = studio.views(project_id), {"title": wording("<zh>題目 </zh>Items")} | _TAB
    ours = next((n for n, tab in tabs.items() if wanted.items() <= tab.items()), None)
    if ours is None:
        ours = studio.create_view(project_id, wanted)
    # A bookmark that names a deleted tab opens the first.
    replaced = [
        n
        for n, tab in tabs.items()
        if n != ours and tab.get("title") in ("Default", wanted["title"])
    ]
    for view_id in replaced:
        studio.delete_view(view_id)
    others = [n for n in tabs if n != ours and n not in replaced]
    if others and next(iter(tabs)) != ours:
        studio.order_views(project_id, [ours, *others])


def show_answers(studio: Studio, project_id: int, tasks: Sequence[Task]) -> None:
    """Give answers and comments columns of their own: the server's shows Chinese as escapes."""
    for control in ("answer", "comment"):
        outdated = [
            task.id
            for task in tasks
            if _listed(task, control) != task.data.get(f"cache_{control}", "")
        ]
        # No vote depends on it, so a server that lacks the action must not fail a pull.
        with suppress(SynesthError):
            if outdated:
                options = {"control_tag": control, "with_counters": "No"}
                studio.act(project_id, "cache_labels", outdated[-_MOST_COPIED:], options)


def _listed(task: Task, control: str) -> str:
    given = {text for a in task.annotations for text in values(a.raw["result"], control)}
    return ", ".join(sorted(given))
