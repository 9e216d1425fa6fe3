"""What every command shares: naming the project, `--json`, and how a mistake is reported."""

import functools
import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import workflows
from ..corpus.errors import SynesthError

Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Folder = Annotated[
    Path | None, typer.Option("--project", help="The project's folder; by default the current one.")
]
Db = Annotated[
    str | None,
    typer.Option("--db", help="A SQLAlchemy URL to use instead of synesth.db (or set SYNESTH_DB)."),
]
Annotators = Annotated[
    list[str] | None, typer.Option("--annotator", help="Only this annotator; may be repeated.")
]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seed of the random draw.")]
RoundSeed = Annotated[
    int | None,
    typer.Option(min=0, max=2**31 - 1, help="Seed of the draw; by default the round's number."),
]

_SHARED = {"context": typer.Context, "folder": Folder, "db": Db}


def group(help: str) -> typer.Typer:
    # Plain help and plain tracebacks: the rich kinds are slow to load, and show local variables.
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def command(app: typer.Typer, name: str | None = None) -> Callable[[Callable[..., None]], None]:
    """Register a command. A first parameter called `project` becomes --project and --db."""

    def register(function: Callable[..., None]) -> None:
        parameters = dict(inspect.signature(function).parameters)
        has_project = parameters.pop("project", None) is not None

        @functools.wraps(function)
        def run(**options: Any) -> None:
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

        for key, kind in _SHARED.items() if has_project else ():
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
