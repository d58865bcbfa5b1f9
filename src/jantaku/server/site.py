"""What every route can ask for: how the server was started, the store, and the caller."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends
from fastapi.requests import HTTPConnection

from jantaku.game import Game
from jantaku.rules import Rules, RulesError
from jantaku.server.limits import Allowances
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.storage.people import Browser
from jantaku.server.storage.store import Store


@dataclass(frozen=True, kw_only=True)
class Site:
    rules: Rules = field(default_factory=Rules)  # the default
    pace: float = 1.0  # multiplies every cosmetic delay
    outside_bots: Mapping[str, str] = field(default_factory=dict)  # by name: module:Class or mjai:COMMAND
    judge: str | None = None  # the one that pages offer first: a built-in evaluator, or one of `outside_bots`
    load_time: float = 60.0  # seconds for an outside bot or judge to start
    url: str | None = None  # by which other machines reach the server
    host_names: frozenset[str] = frozenset({"localhost"})  # that a request may name, besides any IP address
    allowances: Allowances = field(default_factory=Allowances)

    # Chance, which tests replace.
    new_game: Callable[[Rules], Game] = Game
    shuffle: Callable[[list[Any]], None] = field(default=secrets.SystemRandom().shuffle)

    def rules_of(self, choice: RulesChoice | None) -> Rules:
        try:
            return self.rules if choice is None else Rules.preset(choice.preset, **choice.changes)
        except RulesError as error:
            raise Refused("bad-rules", str(error)[:300], option=error.option) from None

    def spend(self, kind: str, request: HTTPConnection) -> None:
        """Counts a request against one of `limits.RATES`."""
        self.allowances.spend(kind, request.client.host if request.client else "")

    def link(self, request: HTTPConnection, path: str) -> str:
        """The address to give to other people."""
        scheme = "https" if request.url.is_secure else "http"
        return (self.url or f"{scheme}://{request.url.netloc}") + path


async def _site(request: HTTPConnection) -> Any:
    return request.app.state.site


async def _store(request: HTTPConnection) -> Any:
    return request.app.state.store


async def _person(request: HTTPConnection) -> Any:
    return request.state.browser.person


async def _browser(request: HTTPConnection) -> Any:
    return request.state.browser


TheSite = Annotated[Site, Depends(_site)]
TheStore = Annotated[Store, Depends(_store)]
TheBrowser = Annotated[Browser, Depends(_browser)]
Caller = Annotated[str, Depends(_person)]  # the id of the browser's person: keep it, but never send it


def spending(kind: str) -> Any:
    """For the `dependencies` of a route whose every request counts against one of `limits.RATES`."""

    async def spend(site: TheSite, request: HTTPConnection) -> None:
        site.spend(kind, request)

    return Depends(spend)
