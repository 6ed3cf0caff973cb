"""Who is asking, and what they may do. A route is the host's alone unless it says otherwise."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from flask import current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.games.messages import say
from companion.table.commands import Actor
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.codes import Codes
from web.errors import RejectedError, wants_a_page
from web.roster import roster
from web.services import services

ViewT = TypeVar("ViewT", bound=Callable[..., object])


class Rank(IntEnum):
    STRANGER = 0
    PLAYER = 1
    HOST = 2


def open_to(rank: Rank) -> Callable[[ViewT], ViewT]:
    def mark(view: ViewT) -> ViewT:
        view.__dict__["least_rank"] = rank
        return view

    return mark


for_anyone = open_to(Rank.STRANGER)
for_players = open_to(Rank.PLAYER)


@dataclass(frozen=True)
class Visitor:
    rank: Rank
    phone: str
    is_screen: bool

    @property
    def is_host(self) -> bool:
        return self.rank is Rank.HOST

    def own_seats(self, game: GameSnapshot) -> list[int]:
        return [seat for seat, holder in enumerate(holders(game)) if holder == self.phone]

    def actor(self, game: GameSnapshot | None) -> Actor:
        """This visitor as the log names it, with every seat that it may act for now."""
        nameless = say("Table screen") if self.is_screen else say("Host") if self.is_host else say("Guest")
        if game is None:
            return Actor(nameless, frozenset(), self.is_host)
        seated = holders(game)
        own = [seat for seat, holder in enumerate(seated) if holder == self.phone]
        seats = {*own, *game.status.absent}
        if self.is_screen:
            seats.update(seat for seat, holder in enumerate(seated) if holder is None)
        if roster(game).anyone_answers:
            seats.update(game.status.awaited)
        return Actor(
            " / ".join(game.rules.names[seat] for seat in own) or nameless, frozenset(seats), self.is_host
        )


def visitor() -> Visitor:
    held = dict(session.items())
    rank = _rank(services().codes, *held.get("stamps", ()))
    return Visitor(rank, held.get("phone", ""), held.get("screen", False))


@lru_cache(maxsize=16)
def _rank(codes: Codes, *stamps: str) -> Rank:
    ranks = {codes.stamp(codes.join): Rank.PLAYER, codes.stamp(codes.host): Rank.HOST}
    return max((ranks.get(stamp, Rank.STRANGER) for stamp in stamps), default=Rank.STRANGER)


def holders(game: GameSnapshot) -> Sequence[str | None]:
    """The phone in each seat."""
    return roster(game).holders


def admit(rank: Rank) -> None:
    """Raise this browser to a rank. A host is a player too, and stays one if the host code is replaced."""
    codes = services().codes
    known = [codes.join, codes.host][: max(rank, visitor().rank)]
    session["stamps"] = [codes.stamp(code) for code in known]
    session.setdefault("phone", secrets.token_hex(8))


def refuse_strangers() -> ResponseReturnValue | None:
    if request.endpoint is None or request.endpoint.rpartition(".")[2] == "static":
        return None
    needed = getattr(current_app.view_functions[request.endpoint], "least_rank", Rank.HOST)
    rank = visitor().rank
    if rank >= needed:
        return None
    if rank is Rank.PLAYER:
        raise RejectedError(say("Only the host can do that. Enter the host code on the first page."), 403)
    if request.method == "GET" and wants_a_page():
        return redirect(url_for("welcome.index"))
    raise RejectedError(say("Join the table first."), 401)
