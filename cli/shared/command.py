"""Registering a command: naming the project, and reporting a mistake."""

import functools
import gc
import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ... import workflows
from ...corpus.errors import SynesthError

Folder = Annotated[
    Path | None, typer.Option("--project", help="The project's folder; by default the current one.")
]
Db = Annotated[
    str | None,
    typer.Option("--db", help="A SQLAlchemy URL to use instead of synesth.db (or set SYNESTH_DB)."),
]
Device = Annotated[
    str | None,
    typer.Option(help="auto (default), cpu, cuda, cuda:1 or mps (or set SYNESTH_DEVICE)."),
]

_SHARED = {"context": typer.Context, "folder": Folder, "db": Db}


def group(help: str, sections: Mapping[str, Sequence[str]] | None = None) -> typer.Typer:
    """`sections` names the commands under each heading of --help."""

    class Group(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            for heading, names in (sections or {"Commands": list(self.commands)}).items():
                with formatter.section(heading):
                    # A summary wraps, where click would cut it short.
                    formatter.write_dl(
                        [(name, self.commands[name].get_short_help_str(999)) for name in names]
                    )

    # Plain help and plain tracebacks: the rich kinds are slow to load, and show local variables.
    return typer.Typer(
        cls=Group,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def command(
    app: typer.Typer, name: str | None = None, *, runs_model: bool = False
) -> Callable[[Callable[..., None]], None]:
    """Register a command. A first parameter called `project` becomes --project and --db.

    One that `runs_model` takes --device too.
    """

    def register(function: Callable[..., None]) -> None:
        parameters = dict(inspect.signature(function).parameters)
        has_project = parameters.pop("project", None) is not None

        @functools.wraps(function)
        def run(**options: Any) -> None:
            if runs_model and (device := options.pop("device")):
                os.environ["SYNESTH_DEVICE"] = device
            if not runs_model:
                # Records hold no cycles, and looking for some among 50,000 of them is slow.
                gc.set_threshold(200_000)
            try:
                if has_project:
                    # They may also stand before the command's name.
                    outer = options.pop("context").find_root().params
                    folder, db = (options.pop(key) or outer.get(key) for key in ("folder", "db"))
                    options["project"] = workflows.Project(folder or ".", db)
                function(**options)
                sys.stdout.flush()
            except BrokenPipeError:
                # The reader, such as `head`, has had enough; Python would complain again on exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            except SynesthError as error:
                fail(str(error))
            except FileExistsError as error:
                fail(f"{error.filename} is a file, but a folder is needed. Give another name.")
            except OSError as error:
                fail(f"{error}. Check the path, your permissions and the free disk space.")

        added = ({"device": Device} if runs_model else {}) | (_SHARED if has_project else {})
        for key, kind in added.items():
            parameters[key] = inspect.Parameter(
                key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind
            )
        run.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
        run.__annotations__ = {key: parameter.annotation for key, parameter in parameters.items()}
        app.command(name)(run)

    return register


def fail(message: str) -> None:
    from .output import note

    note(f"Error: {message}")
    raise typer.Exit(1)
