"""All that the pages show, with every rule already applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from companion.games.exobase import by_hand, crew, days, learning, placement, practice
from companion.games.exobase.agenda import Connect
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import Build, Job, Repair, Work
from companion.games.exobase.figures import (
    HAB,
    POWER_STATION,
    TOP_LEVEL,
    Founder,
    Hazard,
    Location,
    LocationLevel,
    Space,
    TaskCard,
)
from companion.games.exobase.goods import RESOURCES, Amounts
from companion.games.exobase.questions import open_question
from companion.games.exobase.rulebook import FULL_HEALTH
from companion.games.exobase.state import DayPhase, Pawn, Site
from companion.games.messages import Message

Namer = Callable[[str | Message], str | Message]
"""Gives the words to show for a card's name or text, or for a message that holds some."""


@dataclass(frozen=True)
class Calendar:
    day: int
    """0 during set-up."""
    last_day: int
    phase: DayPhase | None
    """`None` during set-up, and once the game is over."""
    hardcore: bool
    practice: bool


@dataclass(frozen=True)
class Store:
    resource: str
    held: int
    capacity: int
    production: int
    green: int | None
    """The first green space of its production track."""

    @property
    def in_green(self) -> bool:
        return self.green is not None and self.production >= self.green


@dataclass(frozen=True)
class JobOffer:
    """A job, and why it cannot be done if it cannot. `space` is `None` for a repair or an unstated level."""

    job: Job
    space: Space | LocationLevel | None
    obstacle: Message | None
    gain: Amounts
    bonus: int = 0
    overruling: Job | None = None
    """The same on the word of the real board, where only our counts stand in the way."""


@dataclass(frozen=True)
class SiteView:
    site: Site
    card: Location
    output: int
    inside: Sequence[str]
    work: Sequence[JobOffer]
    upgrade: JobOffer | None
    repair: JobOffer | None
    next_space: str
    """The key for one more work space."""


@dataclass(frozen=True)
class TaskView:
    card: TaskCard
    work: Sequence[JobOffer]
    next_space: str


@dataclass(frozen=True)
class FounderView:
    pawn: Pawn
    card: Founder
    uses: int
    tasks: Sequence[TaskCard]
    whereabouts: str | None
    ready: bool
    may_rest: bool
    may_rest_on_trust: bool
    """Whether only our count of food stands in the way."""
    may_recall: bool
    may_keep: TaskCard | None
    forgotten_task: TaskCard | None
    """Yesterday's, whose ability was not taken."""


class ExoBaseView:
    """The lists of jobs are worked out only when they are asked for."""

    def __init__(self, colony: Colony) -> None:
        self._colony = colony
        self.setup, self.state, self.cards = colony.setup, colony.state, colony.cards
        self.named: Namer = practice.translatable_word if self.setup.practice else _as_printed
        self.trackers = colony.trackers
        self.production = colony.production
        self.capacity = colony.capacity
        self.energy = colony.energy
        self.bank = max(0, colony.bank)
        self.green_points = colony.green_points
        self.days_left = colony.days_left
        self.score = colony.score
        self.station, self.hab = colony.site(POWER_STATION), colony.site(HAB)
        self.verdict = days.verdict(colony)
        self.postponed = next(iter(self.state.postponed), None)
        self.may_claim = days.may_claim(colony) and not self.postponed
        self.busy = days.busy(colony)
        self.placing = self.state.phase is DayPhase.PLACEMENT and not (self.busy or self.verdict)
        self.question = None if self.verdict else open_question(colony)
        self.missing = [] if self.verdict else learning.missing(colony)
        self.why_no_rest = crew.why_no_rest(colony)

    @property
    def calendar(self) -> Calendar:
        state, last_day = self.state, self.trackers.last_day if self.trackers else 0
        phase = state.phase if state.turn and not self.verdict else None
        day = min(state.day, last_day) if state.turn else 0
        return Calendar(day, last_day, phase, self.setup.hardcore, self.setup.practice)

    @property
    def stores(self) -> Sequence[Store]:
        green = self.trackers.green if self.trackers else {}
        return [
            Store(name, self.state.storage[name], self.capacity, self.production[name], green.get(name))
            for name in RESOURCES
        ]

    @property
    def connecting(self) -> str | None:
        """The new location whose doors are awaited."""
        pending = None if self.question or self.verdict else self._colony.pending
        return pending.site if isinstance(pending, Connect) else None

    @property
    def hazard(self) -> Hazard | None:
        return self.cards.hazard(self.setup.hardcore, self.state.hazard) if self.state.hazard else None

    @property
    def forgettable(self) -> set[str]:
        return learning.forgettable(self._colony)

    @cached_property
    def founders(self) -> Sequence[FounderView]:
        return [_founder(self._colony, pawn) for pawn in self.state.pawns]

    @cached_property
    def sites(self) -> Sequence[SiteView]:
        return [_site(self._colony, site) for site in self.state.sites]

    @cached_property
    def builds(self) -> Sequence[JobOffer]:
        return [_building(self._colony, name, 1) for name in self._in_the_deck(self.cards.every(Location))]

    @cached_property
    def tasks(self) -> Sequence[TaskView]:
        return [
            TaskView(
                self.cards.task(name),
                _work(self._colony, name, task=True),
                self.cards.next_space(name, task=True),
            )
            for name in self._in_the_deck(self.cards.every(TaskCard))
        ]

    @cached_property
    def dials(self) -> Mapping[tuple[str, str | None], tuple[int, range]]:
        """Each counter that can be adjusted, with its value and the values that it can take."""
        counters: list[tuple[str, str | None]] = [
            *product(("storage", "production"), RESOURCES),
            *product(("health", "uses"), (pawn.name for pawn in self.state.pawns)),
            *product(("level", "damage"), (site.name for site in self.state.sites)),
            *product(("energy", "capacity", "day"), [None]),
        ]
        return {counter: by_hand.counter_value(self._colony, *counter) for counter in counters}

    def _in_the_deck(self, cards: Sequence[Location | TaskCard]) -> list[str]:
        return sorted(card.name for card in cards if self._colony.in_the_deck(card.name))


def _as_printed(word: str | Message) -> str | Message:
    return word


def _founder(colony: Colony, pawn: Pawn) -> FounderView:
    tired, forgotten = 0 < pawn.health < FULL_HEALTH, pawn.last_task if pawn.alive else None
    place = colony.whereabouts(pawn)
    return FounderView(
        pawn=pawn,
        card=colony.cards.founder(pawn.name),
        uses=by_hand.counter_value(colony, "uses", pawn.name)[0] if pawn.alive else 0,
        tasks=[colony.cards.task(name) for name in pawn.abilities],
        whereabouts=place if place and colony.site(place).standing else None,
        ready=pawn.alive and not pawn.placed and colony.state.phase is DayPhase.PLACEMENT,
        may_rest=tired and crew.why_no_rest(colony) is None,
        may_rest_on_trust=tired and crew.lacks_food(colony) and not crew.why_no_rest(colony, my_board=True),
        forgotten_task=colony.cards.task(forgotten) if forgotten and colony.in_the_deck(forgotten) else None,
        may_recall=pawn.alive and pawn.placed and by_hand.may_recall(colony),
        may_keep=colony.cards.task(pawn.task) if pawn.task and crew.may_keep_task(colony, pawn) else None,
    )


def _site(colony: Colony, site: Site) -> SiteView:
    card, intact = colony.cards.location(site.name), site.damage == 0
    return SiteView(
        site=site,
        card=card,
        output=colony.output(site),
        inside=[pawn.name for pawn in colony.living if pawn.site == site.name],
        work=_work(colony, site.name, task=False, level=site.level) if intact else [],
        upgrade=_building(colony, site.name, site.level + 1) if intact and site.level < card.levels else None,
        repair=JobOffer(Repair(name=site.name), None, None, {}) if site.standing and not intact else None,
        next_space=colony.cards.next_space(site.name, task=False),
    )


def _work(colony: Colony, name: str, *, task: bool, level: int = TOP_LEVEL) -> list[JobOffer]:
    offers = []
    for space in colony.cards.spaces(name, task=task):
        if space.level > level:
            continue
        for job, gain in (
            (Work(space=space.key), space.gain),
            (Work(space=space.key, other=True), space.other),
        ):
            if gain or not job.other:
                offers.append(
                    _offer(colony, job, space, gain, placement.work_bonus(colony, space) if gain else 0)
                )
    return offers


def _building(colony: Colony, name: str, number: int) -> JobOffer:
    job, level = Build(name=name, level=number), colony.cards.level(name, number)
    return _offer(colony, job, level, level.gain if level else {})


def _offer(
    colony: Colony, job: Job, space: Space | LocationLevel | None, gain: Amounts, bonus: int = 0
) -> JobOffer:
    why = placement.obstacle(colony, job)
    overruling = job.replace(my_board=True) if why and placement.only_short(colony, job) else None
    return JobOffer(job, space, why, gain, bonus, overruling)
