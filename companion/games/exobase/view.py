"""All that the pages show, with every rule already applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.games.exobase import by_hand, days, learning, placement
from companion.games.exobase.colony import Colony
from companion.games.exobase.figures import (
    POWER_STATION,
    TOP_LEVEL,
    Cards,
    Founder,
    Hazard,
    Level,
    Location,
    Space,
    Task,
    Trackers,
)
from companion.games.exobase.goods import RESOURCES, Amounts
from companion.games.exobase.questions import Question, open_question
from companion.games.exobase.rulebook import FULL_HEALTH
from companion.games.exobase.state import Connect, Job, Pawn, Phase, Raise, Repair, Setup, Site, State, Work
from companion.games.messages import Message


@dataclass(frozen=True)
class Offer:
    """A job, and why it cannot be done if it cannot. `space` is `None` for a repair or an unstated level."""

    job: Job
    space: Space | Level | None
    obstacle: Message | None
    gain: Amounts
    bonus: int = 0


@dataclass(frozen=True)
class SiteView:
    site: Site
    card: Location
    output: int
    inside: Sequence[str]
    work: Sequence[Offer]
    upgrade: Offer | None
    repair: Offer | None


@dataclass(frozen=True)
class FounderView:
    pawn: Pawn
    card: Founder
    uses: int
    tasks: Sequence[Task]
    ready: bool
    may_rest: bool
    may_recall: bool
    may_keep: Task | None


@dataclass(frozen=True)
class Dial:
    counter: str
    of: str | None
    value: int
    allowed: range


@dataclass(frozen=True)
class View:
    setup: Setup
    state: State
    cards: Cards
    trackers: Trackers | None
    production: Amounts
    capacity: int
    bank: int
    energy: int
    green_points: Amounts
    days_left: int
    score: int
    station: Site
    station_ready: bool
    founders: Sequence[FounderView]
    sites: Sequence[SiteView]
    builds: Sequence[Offer]
    tasks: Sequence[tuple[Task, Sequence[Offer]]]
    placing: bool
    busy: bool
    question: Question | None
    connecting: str | None
    missing: Sequence[str]
    forgettable: set[str]
    hazard: Hazard | None
    why_no_rest: Message | None
    may_claim: bool
    verdict: Message | None
    dials: Mapping[tuple[str, str | None], Dial]


def view_of(colony: Colony) -> View:
    state, cards, busy = colony.state, colony.cards, days.busy(colony)
    question = None if colony.over else open_question(colony)
    connecting = colony.pending if not (question or colony.over) else None
    return View(
        setup=colony.setup,
        state=state,
        cards=cards,
        trackers=colony.trackers,
        production=colony.production,
        capacity=colony.capacity,
        bank=max(0, colony.bank),
        energy=colony.energy,
        green_points=colony.green_points,
        days_left=colony.days_left,
        score=colony.score,
        station=colony.site(POWER_STATION),
        station_ready=colony.station_ready,
        founders=[_founder(colony, pawn) for pawn in state.pawns],
        sites=[_site(colony, site) for site in state.sites],
        builds=[
            _raising(colony, card.name, 1)
            for card in sorted(cards.every(Location), key=lambda card: card.name)
            if colony.in_the_deck(card.name)
        ],
        tasks=[
            (task, _work(colony, task.name, task=True))
            for task in sorted(cards.every(Task), key=lambda task: task.name)
            if colony.in_the_deck(task.name)
        ],
        placing=state.phase is Phase.PLACEMENT and not busy and not colony.over,
        busy=busy,
        question=question,
        connecting=connecting.site if isinstance(connecting, Connect) else None,
        missing=[] if colony.over else learning.missing(colony),
        forgettable=learning.forgettable(colony),
        hazard=cards.hazard(colony.setup.hardcore, state.hazard) if state.hazard else None,
        why_no_rest=days.why_no_rest(colony),
        may_claim=days.may_claim(colony),
        verdict=days.verdict(colony),
        dials=_dials(colony),
    )


def _founder(colony: Colony, pawn: Pawn) -> FounderView:
    return FounderView(
        pawn=pawn,
        card=colony.cards.founder(pawn.name),
        uses=by_hand.reading(colony, "uses", pawn.name)[0] if pawn.alive else 0,
        tasks=[colony.cards.task(name) for name in pawn.abilities],
        ready=pawn.alive and not pawn.placed,
        may_rest=0 < pawn.health < FULL_HEALTH and days.why_no_rest(colony) is None,
        may_recall=pawn.alive and pawn.placed and by_hand.may_recall(colony),
        may_keep=colony.cards.task(pawn.task) if pawn.task and days.may_keep_task(colony, pawn) else None,
    )


def _site(colony: Colony, site: Site) -> SiteView:
    card, intact = colony.cards.location(site.name), site.damage == 0
    return SiteView(
        site=site,
        card=card,
        output=colony.output(site),
        inside=[pawn.name for pawn in colony.living if pawn.site == site.name],
        work=_work(colony, site.name, task=False, level=site.level) if intact else [],
        upgrade=_raising(colony, site.name, site.level + 1) if intact and site.level < card.levels else None,
        repair=Offer(Repair(name=site.name), None, None, {}) if site.standing and not intact else None,
    )


def _work(colony: Colony, name: str, *, task: bool, level: int = TOP_LEVEL) -> list[Offer]:
    offers = []
    for space in colony.cards.spaces(name, task=task):
        if space.level > level:
            continue
        why, bonus = placement.obstacle(colony, Work(space=space.key)), placement.work_bonus(colony, space)
        offers.append(Offer(Work(space=space.key), space, why, space.gain, bonus if space.gain else 0))
        if space.other:
            offers.append(Offer(Work(space=space.key, other=True), space, why, space.other, bonus))
    return offers


def _raising(colony: Colony, name: str, number: int) -> Offer:
    job, level = Raise(name=name, level=number), colony.cards.level(name, number)
    return Offer(job, level, placement.obstacle(colony, job), level.gain if level else {})


def _dials(colony: Colony) -> dict[tuple[str, str | None], Dial]:
    counters: list[tuple[str, str | None]] = [
        *((counter, name) for counter in ("storage", "production") for name in RESOURCES),
        *((counter, pawn.name) for counter in ("health", "uses") for pawn in colony.state.pawns),
        *((counter, site.name) for counter in ("level", "damage") for site in colony.state.sites),
        *((counter, None) for counter in ("energy", "capacity", "day")),
    ]
    return {
        (counter, of): Dial(counter, of, *by_hand.reading(colony, counter, of)) for counter, of in counters
    }
