"""The addresses to which the lead has agreed to send this project's text.

They are kept apart from the models, and with the folder's path, so that no copy brings them along.
"""

import json

from ...files.json_values import parse_json
from ...files.writing import write_text
from ...model.remote.address import Address
from ..project import Project

_FILE = "agreed-addresses.json"


def may_send(project: Project, address: Address) -> bool:
    return address.is_this_computer or address.origin in agreed_addresses(project)


def agreed_addresses(project: Project) -> set[str]:
    """A file that cannot be read agrees to nothing."""
    try:
        stored = parse_json((project.folder / _FILE).read_text(encoding="utf-8"))
        return set(stored["addresses"]) if project.folder.samefile(stored["project"]) else set()
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def set_agreed_addresses(project: Project, addresses: set[str]) -> None:
    if addresses:
        stored = {"project": str(project.folder.resolve()), "addresses": sorted(addresses)}
        write_text(project.folder / _FILE, json.dumps(stored, ensure_ascii=False, indent=1))
    else:
        (project.folder / _FILE).unlink(missing_ok=True)
