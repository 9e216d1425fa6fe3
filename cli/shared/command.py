"""What every command has: a project, --json, a call to its workflow, and a message for a mistake."""

import functools
import gc
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperGroup

from ... import workflows
from ...files.errors import SynesthError
from ...workflows.teamwork import past_pulls
from .output import note, progress_bar, say_json
from .rounds import describe_surprises

T = TypeVar("T")
Command = Callable[..., None]

Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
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


@dataclass(frozen=True)
class Call:
    """What a command was called with."""

    project: "workflows.Project"
    as_json: bool
    options: Mapping[str, Any]
    """Those in the command's signature, by name."""

    def forward(self, workflow: Callable[..., T], **instead: Any) -> T:
        """Run a workflow on the project, passing on each option that it has a parameter for.

        `instead` adds or replaces arguments. One that is None leaves the workflow's default. A
        workflow that takes `progress` gets a bar.
        """
        taken = inspect.signature(workflow).parameters
        given = {name: value for name, value in self.options.items() if name in taken} | instead
        arguments = {name: value for name, value in given.items() if value is not None}
        if "progress" not in taken or "progress" in instead:
            return workflow(self.project, **arguments)
        with progress_bar() as progress:
            return workflow(self.project, **arguments, progress=progress)

    def show(self, result: T, describe: Callable[[T], None]) -> None:
        (say_json if self.as_json else describe)(result)


@contextmanager
def _telling_of_pulls() -> Iterator[None]:
    """A pull stands though its command fails, and no later one would report the same."""
    with past_pulls.gathered() as pulls:
        try:
            yield
        except BaseException:
            with redirect_stdout(sys.stderr):
                for pull in list(pulls):
                    describe_surprises(pull)
            raise


def group(help: str, sections: Mapping[str, Sequence[str]] | None = None) -> typer.Typer:
    """`sections` names the commands under each heading of --help."""

    class SectionedGroup(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            for heading, names in (sections or {"Commands": list(self.commands)}).items():
                with formatter.section(heading):
                    # A summary wraps, where click would cut it short.
                    formatter.write_dl(
                        [(name, self.commands[name].get_short_help_str(999)) for name in names]
                    )

    # Plain help and plain tracebacks: the rich kinds are slow to load, and show local variables.
    return typer.Typer(
        cls=SectionedGroup,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def command(
    app: typer.Typer | None = None,
    name: str | None = None,
    *,
    json: bool = True,
    runs_model: bool = False,
) -> Callable[[Command], Command]:
    """Make a function a command, alone or in the group `app`.

    A first parameter `call` brings --project, --db and, with `json`, --json. A command that
    `runs_model` takes --device too.
    """

    def register(function: Command) -> Command:
        parameters = dict(inspect.signature(function).parameters)
        has_project = parameters.pop("call", None) is not None

        @functools.wraps(function)
        def run(**options: Any) -> None:
            if runs_model and (device := options.pop("device")):
                os.environ["SYNESTH_DEVICE"] = device
            if not runs_model:
                # Records hold no cycles, and looking for some among 50,000 of them is slow.
                gc.set_threshold(1_000_000)
            try:
                if has_project:
                    options["call"] = _take_call(options)
                with _telling_of_pulls():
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

        for key, kind, default, wanted in (
            ("as_json", Json, False, has_project and json),
            ("device", Device, None, runs_model),
            ("context", typer.Context, None, has_project),
            ("folder", Folder, None, has_project),
            ("db", Db, None, has_project),
        ):
            if wanted:
                parameters[key] = Parameter(
                    key, Parameter.KEYWORD_ONLY, default=default, annotation=kind
                )
        run.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
        run.__annotations__ = {key: parameter.annotation for key, parameter in parameters.items()}
        return app.command(name)(run) if app else run

    return register


def _take_call(options: dict[str, Any]) -> Call:
    """Takes the options that `command` added out of `options`."""
    # They may also stand before the command's name.
    outer = options.pop("context").find_root().params
    folder, db = (options.pop(key) or outer.get(key) for key in ("folder", "db"))
    return Call(workflows.Project(folder or ".", db), options.pop("as_json", False), dict(options))


def fail(message: str) -> None:
    note(f"Error: {message}")
    raise typer.Exit(1)
