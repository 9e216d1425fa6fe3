"""The language model: it asks its server about each use once, and keeps count."""

import json
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path

from ...corpus.occurrences import Occurrence, text_hash, use_id
from ...corpus.scheme import Modality, Probabilities
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...files.writing import write_bytes
from ..interface import Model
from .ledger import Ledger
from .prompt import Prompt, estimate_tokens
from .replies import Outcome, Reply
from .server import Server
from .settings import Settings, find, folder_in, save

DEFAULT_MAX_REQUESTS = 1000

_TRIAL = Occurrence("", "他的嗓音又甜又亮。", 5, 6, "甜", Modality.TASTE)
_REPLY_TOKENS = 8
_WAVES = 8


@dataclass(frozen=True)
class Requests:
    """What a command asked of a language model or, in a dry run, would ask."""

    model: str
    url: str
    prompt: str
    """The version under which the replies are stored."""
    dry_run: bool
    requests: int
    stored: int
    """Uses that needed none, since their reply was stored."""
    prompt_tokens: int
    reply_tokens: int
    tokens_from: str
    """`server`; or an estimate from `characters`, which may be `scaled` by the server's count
    for the trial request."""
    max_requests: int
    unanswered: dict[str, int] = field(default_factory=dict)
    """Replies with no answer, stored ones too: `unreadable`, `refused`, `truncated` or `failed`."""
    unanswered_example: str | None = None
    without_probabilities: int = 0


class LanguageModel(Model):
    """`agreed` is whether text may go to its address. It sends at most `max_requests` in all."""

    def __init__(
        self,
        settings: Settings,
        prompt: Prompt,
        models: Path,
        agreed: bool,
        max_requests: int = DEFAULT_MAX_REQUESTS,
    ) -> None:
        self.name, self.prompt = settings.name, prompt
        self.settings = replace(settings, examples=tuple(use_id(u) for u, _ in prompt.examples))
        self.most_uses = self.max_requests = max_requests
        self.at_once = _WAVES * settings.parallel
        self._models, self._folder, self._agreed = models, folder_in(models), agreed
        asked = [settings.address.url, settings.served_as, prompt.messages(_TRIAL)]
        self.version = text_hash(json.dumps(asked))[:12]
        self.ledger = Ledger(self._folder, self.version)
        self._replies: dict[str, Reply] = {}
        self._sent: list[tuple[Occurrence, Reply]] = []

    @property
    def key(self) -> str:
        return f"{self.name}@{self.version}"

    def has_seen(self, use: Occurrence) -> bool:
        return self.prompt.quotes(use.text)

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        answered = [odds for odds in self.attempt(uses, progress) if odds]
        if len(answered) < len(uses):
            raise SynesthError(f"{self.name} left {len(uses) - len(answered):,} uses unanswered.")
        return answered

    def attempt(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities | None]:
        from filelock import FileLock

        if self.unasked(uses):
            self.check_affordable(uses)
            # Commands take turns, or two of them would both pay for the same sentences.
            with FileLock(self._folder / f".{self.version}.lock"):
                self._ask(self.unasked(uses), progress)
        return [self._replies[use_id(use)].probabilities for use in uses]

    def unasked(self, uses: Sequence[Occurrence]) -> list[Occurrence]:
        """Those with no stored reply, each once."""
        by_id = {use_id(use): use for use in uses}
        self._replies |= self.ledger.load(by_id.keys() - self._replies.keys())
        return [use for key, use in by_id.items() if key not in self._replies]

    def check_affordable(self, uses: Sequence[Occurrence]) -> None:
        """Raise, before anything is sent, if these take more requests than are allowed."""
        if len(self._sent) + len(self.unasked(uses)) > self.max_requests:
            cost = self.foresee(uses)
            total = len(self._sent) + cost.requests
            raise SynesthError(
                f"That takes {total:,} requests to {self.name}, of about "
                f"{cost.prompt_tokens // cost.requests:,} tokens each, and one command sends at "
                f"most {self.max_requests:,}. Ask about fewer, or add --max-requests {total}."
            )

    def foresee(self, uses: Sequence[Occurrence]) -> Requests:
        """What it would take to answer these. Nothing is sent."""
        return self._requests([(use, None) for use in self.unasked(uses)], dry_run=True)

    def requests(self) -> Requests:
        """What it has asked so far."""
        return self._requests(self._sent, dry_run=False)

    def try_out(self) -> Reply:
        """Ask about a sentence of our own, and note in `settings` what that shows of the server."""
        with closing(self._connect()) as server:
            reply = server.try_out()
        scale = (reply.prompt_tokens or 0) / estimate_tokens(self.prompt.messages(_TRIAL))
        self.settings = replace(
            self.settings,
            dialect=server.dialect,
            # Some servers leave out of their count what they had cached.
            token_scale=scale if scale > 0.5 else None,
            reply_tokens=reply.reply_tokens,
        )
        return reply

    def _connect(self) -> Server:
        """The only way to a server."""
        address = self.settings.address
        if not self._agreed:
            raise SynesthError(
                f"{self.name} would send your sentences to {address.origin}, and you have not "
                "agreed to that in this project. If your corpora's licences allow it, run "
                f"`{self.settings.command} --agree`."
            )
        return Server(self.settings, self.prompt.messages(_TRIAL))

    def _ask(self, uses: Sequence[Occurrence], progress: Progress) -> None:
        server, stopped, errors = self._connect(), threading.Event(), list[SynesthError]()
        self._record_prompt()
        self._remember()

        def ask(use: Occurrence) -> None:
            if stopped.is_set():
                return
            try:
                reply = server.ask(self.prompt.messages(use))
                if reply.outcome is not Outcome.FAILED:
                    self.ledger.add(use_id(use), reply)
            except SynesthError as error:
                # The requests under way are paid for, so they are still awaited and stored.
                errors.append(error)
                stopped.set()
                return
            self._replies[use_id(use)] = reply
            self._sent.append((use, reply))

        # Unlike those of concurrent.futures, these threads are not waited for after Ctrl-C.
        with closing(server), ThreadPool(self.settings.parallel) as pool:
            try:
                progress(f"Asking {self.name}", 0, len(uses))
                for done, _ in enumerate(pool.imap_unordered(ask, uses), 1):
                    progress(f"Asking {self.name}", done, len(uses))
            finally:
                stopped.set()
        self.settings = replace(self.settings, dialect=server.dialect)
        self._remember()
        if errors:
            raise errors[0]

    def _remember(self) -> None:
        """Its examples and its server's ways, unless it has been removed or added anew meanwhile."""
        stored = find(self._models, self.name)
        if stored and stored.created_at == self.settings.created_at and stored != self.settings:
            save(self._models, self.settings)

    def _record_prompt(self) -> None:
        if not (file := self._folder / f"prompt-{self.version}.txt").exists():
            turns = (f"[{each['role']}]\n{each['content']}\n" for each in self.prompt.messages())
            heading = f"{self.settings.served_as} at {self.settings.address.url}\n"
            write_bytes(file, "\n".join([heading, *turns]).encode())

    def _requests(self, sent: Sequence[tuple[Occurrence, Reply | None]], dry_run: bool) -> Requests:
        settings, replies = self.settings, self._replies.values()
        counted = [reply for _, reply in sent if reply and reply.prompt_tokens]
        if counted or not (sent or dry_run):
            prompt_tokens = sum(reply.prompt_tokens or 0 for reply in counted)
            reply_tokens, source = sum(reply.reply_tokens or 0 for reply in counted), "server"
        else:
            estimate = sum(estimate_tokens(self.prompt.messages(use)) for use, _ in sent)
            prompt_tokens = round(estimate * (settings.token_scale or 1))
            reply_tokens = len(sent) * (settings.reply_tokens or _REPLY_TOKENS)
            source = "scaled" if settings.token_scale else "characters"
        unanswered = [reply for reply in replies if not reply.probabilities]
        return Requests(
            self.name,
            settings.address.url,
            self.version,
            dry_run,
            requests=len(sent),
            stored=len(replies) - len(self._sent),
            prompt_tokens=prompt_tokens,
            reply_tokens=reply_tokens,
            tokens_from=source,
            max_requests=self.max_requests,
            unanswered=dict(Counter(reply.outcome.value for reply in unanswered)),
            unanswered_example=next((reply.text for reply in unanswered if reply.text), None),
            without_probabilities=sum(reply.outcome is Outcome.BARE for reply in replies),
        )
