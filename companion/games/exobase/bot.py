"""A greedy player, who also stands in for the dice and the card rows."""

from collections.abc import Callable, Sequence
from random import Random

from companion.games.commands import Command, Face, Roll
from companion.games.dice import D6, PIPS
from companion.games.exobase import rolls
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import (
    ChooseOption,
    ConfirmColony,
    EndColony,
    EndPhase,
    KeepTask,
    Place,
    Rest,
    SetDoors,
    Skip,
    WaivePostponed,
)
from companion.games.exobase.figures import POWER_STATION, LocationLevel, Space
from companion.games.exobase.goods import ANY
from companion.games.exobase.questions import preference
from companion.games.exobase.rulebook import FULL_HEALTH
from companion.games.exobase.state import ExoBaseState, Pawn
from companion.games.exobase.view import ExoBaseView, JobOffer

_ROW = 4


class ExoBot:
    def __init__(self, colony: Callable[[ExoBaseState], Colony], rng: Random) -> None:
        self._colony = colony
        self._chance = rng
        self._shuffle = rng.random()

    def move(self, state: ExoBaseState, seat: int) -> Command | None:
        colony = self._colony(state)
        view = ExoBaseView(colony)
        if state.unconfirmed:
            return ConfirmColony()
        if state.postponed:
            return WaivePostponed(postponed=state.postponed[0].id)
        if view.may_claim:
            return EndColony(ending="won")
        if view.verdict or rolls.wanted(colony):
            return None
        if view.question:
            choice = max(
                view.question.choices, key=lambda choice: preference(colony, choice) + self._chance.random()
            )
            return ChooseOption(question=view.question.id, choice=choice)
        if view.connecting:
            others = [site.name for site in colony.standing if site.name != view.connecting]
            return SetDoors(
                name=view.connecting, doors=tuple(self._chance.sample(others, min(2, len(others))))
            )
        if colony.pending:
            return Skip(turn=state.turn, pending=colony.pending.type)
        chosen = self._placement(view) if view.placing else _night_move(view)
        return chosen or EndPhase(turn=state.turn, phase=state.phase)

    def throw(self, state: ExoBaseState) -> Sequence[Roll]:
        request = rolls.wanted(self._colony(state))
        if request is None:
            return []
        faces = self._chance.choices(PIPS, k=request.needs[0].count or 0)
        return [Roll(request=request.id, dice=tuple(Face(kind=D6.id, face=face) for face in faces))]

    def _placement(self, view: ExoBaseView) -> Place | None:
        offers = [offer for offer in self._on_the_table(view) if offer.obstacle is None]
        options = [(founder.pawn, offer) for founder in view.founders if founder.ready for offer in offers]
        if not options:
            return None
        pawn, offer = max(options, key=lambda option: _worth(view, *option) + self._chance.random())
        return Place(turn=view.state.turn, founder=pawn.name, job=offer.job)

    def _on_the_table(self, view: ExoBaseView) -> list[JobOffer]:
        """The base's jobs, and those of the cards that this game's shuffle has put in each row."""
        names = [offer.space.name for offer in view.builds if offer.space]
        row = sorted(names, key=lambda name: Random(f"{self._shuffle}/{name}").random())[:_ROW]
        return [
            *(offer for site in view.sites for offer in (*site.work, site.upgrade, site.repair) if offer),
            *(offer for offer in view.builds if offer.space and offer.space.name in row),
            *(offer for task in view.tasks if task.card.name not in row for offer in task.work),
        ]


def _night_move(view: ExoBaseView) -> Command | None:
    for founder in view.founders:
        if founder.may_keep and not founder.may_keep.instant and not view.state.tucked:
            return KeepTask(turn=view.state.turn, founder=founder.pawn.name)
        if founder.may_rest and founder.pawn.health <= 2:
            return Rest(turn=view.state.turn, founder=founder.pawn.name)
    return None


def _worth(view: ExoBaseView, pawn: Pawn, offer: JobOffer) -> float:
    space = offer.space
    if space is None:
        return 7
    risk = space.danger * (20 if space.danger >= pawn.health else 3 / pawn.health)
    if isinstance(space, Space):
        stock = view.state.storage
        goods = sum(
            min(amount + offer.bonus, max(0, 4 - stock.get(name, 1))) for name, amount in offer.gain.items()
        )
        healing = min(space.heal, FULL_HEALTH - pawn.health) * (4 - pawn.health)
        return goods + healing - pawn.injured - sum(space.cost.values()) - risk
    return _progress(view, space) - risk


def _progress(view: ExoBaseView, level: LocationLevel) -> int:
    wanted = sum(name == ANY or not view.green_points.get(name) for name in level.production)
    return 9 * (wanted + (level.name == POWER_STATION)) + 5 * (level.generates > 0 and view.bank == 0)
