"""The `studio` commands."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json, Port
from .shared.output import progress_bar, say, say_json, show
from .shared.rounds import describe_push

if TYPE_CHECKING:
    from ..workflows import StudioStatus


app = group("Run a private Label Studio, or connect to the team's.")


@command(app)
def up(
    project: "workflows.Project",
    port: Port = None,
    lan: Annotated[
        bool | None, typer.Option("--lan/--no-lan", help="Serve the local network too. Remembered.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(help="With --lan: this computer's name or address in links.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Start the project's own server, installing it the first time.

    Example: synesth-corpus studio up
    """
    with progress_bar() as progress:
        result = workflows.studio_up(
            project, port=port, lan=lan, address=address, progress=progress
        )
    show(result, as_json, describe_studio)


@command(app)
def down(project: "workflows.Project", as_json: Json = False) -> None:
    """Stop the project's own server. Its answers are kept.

    Example: synesth-corpus studio down
    """
    stopped = workflows.studio_down(project)
    if as_json:
        say_json({"stopped": stopped})
    else:
        say(
            "Label Studio has stopped."
            if stopped
            else "This project's Label Studio was not running."
        )


@command(app)
def connect(
    project: "workflows.Project",
    url: Annotated[str, typer.Argument(help="The server's address.")],
    token: Annotated[
        str,
        typer.Option(
            envvar="SYNESTH_STUDIO_TOKEN",
            prompt="Token (from Account & Settings)",
            hide_input=True,
            help="A personal access token or a legacy token; asked for if not given.",
        ),
    ],
    as_json: Json = False,
) -> None:
    """Use the team's own server.

    Example: synesth-corpus studio connect https://label.example.edu
    """
    show(workflows.studio_connect(project, url, token), as_json, describe_studio)


@command(app)
def status(project: "workflows.Project", as_json: Json = False) -> None:
    """Say whether the server answers, and where.

    Example: synesth-corpus studio status
    """
    show(workflows.studio_status(project), as_json, describe_studio)


@command(app)
def restore(
    project: "workflows.Project",
    take_over: Annotated[
        bool, typer.Option("--take-over", help="This folder replaces another copy of the project.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Put back lost accounts, projects and unanswered tasks, and update screens.

    Example: synesth-corpus studio restore
    """
    with progress_bar() as progress:
        result = workflows.restore_studio(project, take_over=take_over, progress=progress)
    show(result, as_json, describe_push)


def describe_studio(status: "StudioStatus") -> None:
    if not status.running:
        say(str(status.problem))
    elif not status.private:
        say(f"Connected to Label Studio at {status.url}")
    elif status.lan:
        say(f"Label Studio is serving the local network, unencrypted, at {status.url}")
    else:
        say(f"Label Studio is running, for this computer only, at {status.url}")
