"""A state together with its cards: what follows from them, and the small changes that moves are made of."""

from collections.abc import Mapping
from typing import Any

from companion.games.exobase import goods
from companion.games.exobase.agenda import Pending
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.figures import HAB, POWER_STATION, AnyFigures, FounderAbility, Trackers
from companion.games.exobase.goods import RESOURCES, Amounts, in_words
from companion.games.exobase.rulebook import FULL_HEALTH, STORAGE_CAP
from companion.games.exobase.state import ExoBaseSetup, ExoBaseState, Pawn, Site
from companion.games.messages import Message, RefusalError, say
from companion.games.pieces import Posting


class ColonyReader:
    def __init__(self, setup: ExoBaseSetup, index: FigureIndex, state: ExoBaseState) -> None:
        self.setup = setup
        self.state = state
        self.cards = index.changed(state.stated)

    # Who and what is in play

    @property
    def living(self) -> list[Pawn]:
        return [pawn for pawn in self.state.pawns if pawn.alive]

    @property
    def standing(self) -> list[Site]:
        return [site for site in self.state.sites if site.standing]

    @property
    def trackers(self) -> Trackers | None:
        return self.cards.trackers(self.setup.hardcore)

    @property
    def pending(self) -> Pending | None:
        return self.state.agenda[0] if self.state.agenda else None

    def pawn(self, name: str | None) -> Pawn:
        for pawn in self.state.pawns:
            if pawn.name == name:
                return pawn
        raise RefusalError(say("That founder is not in this game."))

    def living_pawn(self, name: str) -> Pawn:
        if not (pawn := self.pawn(name)).alive:
            raise RefusalError(say("%(name)s is dead.", name=name))
        return pawn

    def find_site(self, name: str | None) -> Site | None:
        return next((site for site in self.state.sites if site.name == name), None)

    def site(self, name: str | None) -> Site:
        if site := self.find_site(name):
            return site
        raise RefusalError(say("That location is not in the base."))

    def neighbours(self, name: str) -> list[Site]:
        return [site for site in self.standing if name in site.doors]

    def in_the_deck(self, name: str) -> bool:
        """Whether a card may still turn up in either row."""
        return self.find_site(name) is None and name not in self.state.tucked

    def whereabouts(self, pawn: Pawn) -> str | None:
        """Founders who have not been placed are still in the Hab."""
        return pawn.site or (None if pawn.placed else HAB)

    def passives(self, pawn: Pawn) -> list[FounderAbility]:
        tasks = [self.cards.task(name) for name in pawn.abilities]
        return [self.cards.founder(pawn.name).ability, *(task.ability for task in tasks if not task.instant)]

    # What follows from the cards

    @property
    def production(self) -> dict[str, int]:
        parts: list[Amounts] = [ability.production for pawn in self.living for ability in self.passives(pawn)]
        for site in self.standing:
            if site.powered:
                parts += [
                    site.chosen,
                    *(level.production for level in self.cards.levels(site.name, site.level)),
                ]
        made = goods.total(*parts)
        return {name: max(0, made.get(name, 0) + self.state.offsets.get(name, 0)) for name in RESOURCES}

    @property
    def capacity(self) -> int:
        levels = [level for site in self.standing for level in self.cards.levels(site.name, site.level)]
        return max(
            0, STORAGE_CAP + sum(level.capacity for level in levels) + self.state.offsets.get("capacity", 0)
        )

    def output(self, site: Site) -> int:
        full = sum(level.generates for level in self.cards.levels(site.name, site.level))
        return (full + 1) // 2 if site.damage else full

    def demand(self, site: Site) -> int:
        levels = self.cards.levels(site.name, site.level)
        return levels[-1].energy if levels else 0

    @property
    def energy(self) -> int:
        founders = sum(ability.energy for pawn in self.living for ability in self.passives(pawn))
        return max(0, sum(map(self.output, self.standing)) + founders + self.state.offsets.get("energy", 0))

    @property
    def bank(self) -> int:
        """Spare energy. It is below zero until the player has said which location goes without."""
        return self.energy - sum(self.demand(site) for site in self.standing if site.powered)

    @property
    def station_ready(self) -> bool:
        station = self.site(POWER_STATION)
        return station.standing and station.level >= self.cards.location(POWER_STATION).levels

    @property
    def may_win(self) -> bool:
        green = self.trackers.green if self.trackers else None
        return green is not None and self.station_ready and goods.covers(self.production, green)

    @property
    def green_points(self) -> dict[str, int]:
        made, green = self.production, self.trackers.green if self.trackers else {}
        return {name: max(0, made[name] - first + 1) for name, first in green.items()}

    @property
    def days_left(self) -> int:
        """Today counts, and the final space is not a day."""
        return max(0, self.trackers.last_day - self.state.day + 1) if self.trackers else 0

    @property
    def score(self) -> int:
        return sum(self.green_points.values()) + self.days_left

    @property
    def tally(self) -> dict[str, int]:
        return {
            **self.state.storage,
            "production": sum(self.production.values()),
            "health": sum(pawn.health for pawn in self.state.pawns),
            "energy": self.energy,
            "score": self.score if self.state.ending == "won" else 0,
        }

    @property
    def over(self) -> bool:
        out_of_time = self.state.turn > 0 and self.days_left == 0
        return self.state.ending is not None or out_of_time or not self.living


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
        """Build the stores to a cost that the real board covers."""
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
