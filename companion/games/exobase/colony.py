"""The small changes that moves are made of."""

from collections.abc import Mapping
from typing import Any

from companion.games.exobase import goods
from companion.games.exobase.agenda import Pending
from companion.games.exobase.base import ColonyReader
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.figures import AnyFigures
from companion.games.exobase.goods import Amounts, in_words
from companion.games.exobase.rulebook import FULL_HEALTH
from companion.games.exobase.state import ExoBaseSetup, ExoBaseState
from companion.games.messages import Message, say
from companion.games.pieces import Posting

DERIVED = ("production", "energy", "score")
"""These counters follow from the base, so their cause is whichever move changes it."""


class Colony(ColonyReader):
    """A base during one move. Each change replaces `state`, so the caller's is never touched."""

    def __init__(self, setup: ExoBaseSetup, index: FigureIndex, state: ExoBaseState) -> None:
        super().__init__(setup, index, state)
        self.notes: list[Message] = []
        self.postings: list[Posting] = []

    def note(self, message: Message) -> None:
        self.notes.append(message)

    def change(self, **changes: Any) -> None:
        self.state = self.state.replace(**changes)

    def change_figures(self, figures: Mapping[str, AnyFigures | None]) -> None:
        self.change(stated={**self.state.stated, **figures})
        self.cards = self.cards.changed(figures)

    def change_pawn(self, name: str, /, **changes: Any) -> None:
        self.change(
            pawns=tuple(pawn.replace(**changes) if pawn.name == name else pawn for pawn in self.state.pawns)
        )

    def change_site(self, name: str, /, **changes: Any) -> None:
        self.change(
            sites=tuple(site.replace(**changes) if site.name == name else site for site in self.state.sites)
        )

    def do_first(self, *pending: Pending) -> None:
        self.change(agenda=(*pending, *self.state.agenda))

    def drop_pending(self) -> None:
        self.change(agenda=self.state.agenda[1:])

    def post(self, amounts: Amounts, cause: Message, *, reward: bool = False) -> None:
        if moved := {name: amount for name, amount in amounts.items() if amount}:
            self.postings.append(
                Posting(seat=0, amounts=moved, cause=cause, turn=self.state.turn, reward=reward)
            )

    def note_roll(self, message: Message) -> None:
        """It has a line in the ledger, where it can be corrected, even if it moves no counter."""
        self.note(message)
        self.postings.append(Posting(seat=0, amounts={}, cause=message, turn=self.state.turn, reward=False))

    def store(self, amounts: Amounts, cause: Message) -> None:
        room = {name: max(0, self.capacity - held) for name, held in self.state.storage.items()}
        kept = {name: min(amount, room[name]) for name, amount in amounts.items()}
        self._add(kept, cause, reward=True)
        if excess := goods.total({name: amount - kept[name] for name, amount in amounts.items()}):
            self.note(say("No room to store %(goods)s", goods=in_words(excess)))

    def spill(self) -> None:
        cap = self.capacity
        if excess := goods.total({name: max(0, held - cap) for name, held in self.state.storage.items()}):
            self.note(say("No room to store %(goods)s", goods=in_words(excess)))
            self.spend(excess, self.notes[-1])

    def spend(self, amounts: Amounts, cause: Message) -> int:
        """Returns how many resources were lacking."""
        spent = {name: min(amount, self.state.storage[name]) for name, amount in amounts.items()}
        self._add({name: -amount for name, amount in spent.items()}, cause)
        return sum(amounts.values()) - sum(spent.values())

    def trust_the_board(self, cost: Amounts) -> None:
        """Raise the stores to a cost that the real board covers."""
        if lacking := goods.shortfall(self.state.storage, cost):
            self.note(say("The board had more than was counted: %(goods)s", goods=in_words(lacking)))
            self._add(lacking, self.notes[-1])

    def heal(self, name: str, amount: int) -> None:
        before = self.pawn(name).health
        health = min(FULL_HEALTH, before + amount)
        self.change_pawn(name, health=health)
        self.note(say("%(name)s heals to %(health)s", name=name, health=health))
        self.post({"health": health - before}, self.notes[-1])

    def hurt(self, name: str, amount: int) -> None:
        before = self.pawn(name).health
        if (health := before - amount) > 0:
            self.change_pawn(name, health=health)
            self.note(
                say(
                    "%(name)s loses %(amount)s health and has %(left)s", name=name, amount=amount, left=health
                )
            )
        else:
            self.kill(name)
        self.post({"health": -min(amount, before)}, self.notes[-1])

    def kill(self, name: str) -> None:
        self.change_pawn(name, health=0, abilities=(), space=None, site=None, task=None)
        self.note(say("%(name)s dies", name=name))

    def _add(self, amounts: Amounts, cause: Message, *, reward: bool = False) -> None:
        self.change(storage={name: held + amounts.get(name, 0) for name, held in self.state.storage.items()})
        self.post(amounts, cause, reward=reward)
