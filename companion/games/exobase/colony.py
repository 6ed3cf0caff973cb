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


class Colony(ColonyReader):
    """A base during one move. Each change replaces `state`, so the caller's is never touched."""

    def __init__(self, setup: ExoBaseSetup, index: FigureIndex, state: ExoBaseState) -> None:
        super().__init__(setup, index, state)
        self.notes: list[Message] = []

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

    def store(self, amounts: Amounts) -> None:
        before = self.state.storage
        self.change(storage={name: held + amounts.get(name, 0) for name, held in before.items()})
        self.spill()
        kept = sum(max(0, held - before[name]) for name, held in self.state.storage.items())
        self.change(gained=self.state.gained + kept)

    def spill(self) -> None:
        cap = self.capacity
        if excess := goods.total({name: max(0, held - cap) for name, held in self.state.storage.items()}):
            self.spend(excess)
            self.note(say("No room to store %(goods)s", goods=in_words(excess)))

    def spend(self, amounts: Amounts) -> int:
        """Returns how many resources were lacking."""
        left = {name: amount - amounts.get(name, 0) for name, amount in self.state.storage.items()}
        self.change(storage={name: max(0, amount) for name, amount in left.items()})
        return -sum(min(0, amount) for amount in left.values())

    def heal(self, name: str, amount: int) -> None:
        health = min(FULL_HEALTH, self.pawn(name).health + amount)
        self.change_pawn(name, health=health)
        self.note(say("%(name)s heals to %(health)s", name=name, health=health))

    def hurt(self, name: str, amount: int) -> None:
        health = self.pawn(name).health - amount
        if health > 0:
            self.change_pawn(name, health=health)
            self.note(
                say(
                    "%(name)s loses %(amount)s health and has %(left)s", name=name, amount=amount, left=health
                )
            )
        else:
            self.change_pawn(name, health=0, abilities=(), space=None, site=None, task=None)
            self.note(say("%(name)s dies", name=name))
