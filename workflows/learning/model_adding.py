"""Adding a language model to a project, and removing it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model import registry, store
from ...model.remote import settings as stored
from ...model.remote.address import Address
from ...model.remote.model import LanguageModel
from ...model.remote.settings import DEFAULT_EXAMPLES, DEFAULT_PARALLEL, Settings
from ..project import Project, models_folder
from .consent import agreed_addresses, may_send, set_agreed_addresses
from .language_models import prompt_for
from .suggestions import imported_names, spelled_as


@dataclass(frozen=True)
class AddedModel:
    name: str
    url: str
    served_as: str
    leaves_computer: bool
    may_send: bool
    """False until the lead agrees to an address on another computer."""
    prompt: str
    """Its version."""
    examples: int
    trial: str | None = None
    """How a request about a sentence of ours ended, if one could be sent: `probabilities`, `bare`
    (an answer without them), `unreadable`, `refused` or `truncated`."""
    trial_reply: str | None = None
    reasons: bool = False
    """Whether it thinks at length before it answers."""


def address_to_agree(project: Project, url: str) -> str | None:
    """The scheme, host and port of `url`, if no text may go there until the lead agrees."""
    address = Address.parse(url)
    return None if may_send(project, address) else address.origin


def add_model(
    project: Project,
    name: str,
    *,
    url: str,
    served_as: str,
    key_env: str | None = None,
    agree: bool = False,
    parallel: int = DEFAULT_PARALLEL,
    examples: int = DEFAULT_EXAMPLES,
    progress: Progress = silent,
) -> AddedModel:
    """Register a language model behind an OpenAI-compatible address, and try it with one request.

    `key_env` names the environment variable that holds the key. `agree` lets this project's text go
    to that address, if it is on another computer. Without it, such a model allows only dry runs.
    Adding a name again replaces its settings, and lets the uses that it left unanswered be asked
    again. It does not become the current model.
    """
    models, address, name = models_folder(project), Address.parse(url), name.strip()
    earlier = stored.find(models, name)
    _check_free(project, name)
    settings = Settings(
        earlier.name if earlier else name,
        address,
        served_as.strip(),
        datetime.now(UTC).isoformat(timespec="milliseconds"),
        key_env,
        parallel,
        examples,
        earlier.examples if earlier else (),
    )
    agreed, trial = agree or may_send(project, address), None
    model = LanguageModel(settings, prompt_for(project, settings), models, agreed)
    if agreed:
        progress(f"Trying {settings.name}", 0, 0)
        trial = model.try_out()
    stored.save(models, model.settings)
    model.ledger.forget_unanswered()
    _keep_consent(project, {address.origin} if agree and not address.is_this_computer else set())
    return AddedModel(
        settings.name,
        address.url,
        settings.served_as,
        not address.is_this_computer,
        agreed,
        model.version,
        len(model.prompt.examples),
        trial.outcome.value if trial else None,
        trial.text if trial else None,
        model.settings.dialect.reasons,
    )


def remove_model(project: Project, name: str) -> str:
    """Forget a language model, and the consent to its address if no other is there.

    Its replies stay, and serve again if the same prompt goes to the same server. Returns its name.
    """
    models = models_folder(project)
    if not (settings := stored.find(models, name.strip())):
        raise SynesthError(
            f"There is no language model {name!r}. `synesth-corpus model list` shows those there "
            f"are. To remove a trained model, delete its folder in {models}."
        )
    if store.current_name(models) == settings.name:
        store.clear_current(models)
    stored.remove(models, settings.name)
    _keep_consent(project, set())
    return settings.name


def _keep_consent(project: Project, new: set[str]) -> None:
    """Only for the addresses that are still in use."""
    in_use = {each.address.origin for each in stored.load_all(models_folder(project))}
    set_agreed_addresses(project, (agreed_addresses(project) | new) & in_use)


def _check_free(project: Project, name: str) -> None:
    if any(f"{name.casefold()}-".startswith(f"{kind}-") for kind in registry.MODELS):
        raise SynesthError(f"{name} is named like the project's own models. Give another name.")
    if store.has_model(models_folder(project), name) or spelled_as(name, imported_names(project)):
        raise SynesthError(f"{name} is already a model or imported suggestions. Give another name.")
