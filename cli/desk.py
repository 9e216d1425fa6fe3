"""The `desk` command."""

import sys

from typer import Option

from ..files.display.wording import quoted
from .shared.command import Call, command
from .shared.output import say, say_json


@command(runs_model=True)
def desk(
    call: Call,
    port: int = Option(0, min=0, max=65535, show_default=False, help="By default any free one."),
    background: bool = Option(False, "--background", help="Keep it open without this terminal."),
    stop: bool = Option(False, "--stop", help="Close the desk that is open on this project."),
) -> None:
    """Do the daily work in a browser, on this computer. It prints the link.

    Example: synesth-corpus desk
    """
    from ..desk import serving

    def announce(link: str, to_close: str) -> None:
        if call.as_json:
            say_json({"link": link})
        else:
            say(f"To close the desk: {to_close}")
            say(f"Open the lead's desk in a browser, and keep its link to yourself:\n\n  {link}")
        sys.stdout.flush()

    stopping = f"synesth-corpus desk --stop --project {quoted(call.project.folder)}"
    if stop:
        was_open = serving.stop(call.project)
        said = "The desk is closed." if was_open else "No desk is open on this project."
        call.show({"link": None, "was_open": was_open}, lambda _: say(said))
    elif link := serving.link_of(call.project):
        announce(link, stopping)
    elif background:
        announce(serving.start_in_background(call.project, port), stopping)
    else:
        serving.serve(call.project, port, lambda link: announce(link, "Ctrl-C"))
