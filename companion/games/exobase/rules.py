"""ExoBase behind the table's interface."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from companion.games.commands import Address, Command, Roll
from companion.games.cues import Cues, Gauge, Tone
from companion.games.dice import D6, DiceRequest
from companion.games.exobase import (
    by_hand,
    commands,
    crew,
    days,
    learning,
    pieces,
    placement,
    practice,
    replay,
    rolls,
)
from companion.games.exobase.bot import ExoBot
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.colony import DERIVED, Colony
from companion.games.exobase.figures import CORE, by_key
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.migrations import add_my_board
from companion.games.exobase.rulebook import FOUNDERS, PARTLY_KNOWN, STARTING_LEVELS
from companion.games.exobase.state import (
    DayPhase,
    ExoBaseConfig,
    ExoBaseLibrary,
    ExoBaseSetup,
    ExoBaseState,
    Pawn,
    Site,
)
from companion.games.exobase.view import ExoBaseView
from companion.games.messages import Message, RefusalError, say
from companion.games.outline import Outline
from companion.games.pieces import Change, Pieces
from companion.games.rules import Rules, Status, Step

_HANDLERS: Mapping[type[Command], Callable[[Colony, Any], None]] = {
    Roll: rolls.roll,
    commands.StateFigures: learning.state_figures,
    commands.ForgetFigures: learning.forget,
    commands.Place: placement.place,
    commands.EndPhase: days.end_phase,
    commands.ChooseOption: days.answer,
    commands.SetDoors: placement.set_doors,
    commands.KeepTask: crew.keep_task,
    commands.Rest: crew.rest,
    commands.UseAbility: crew.use_ability,
    commands.EndColony: days.finish,
    commands.AdjustColony: by_hand.adjust,
    commands.Power: by_hand.power,
    commands.Recall: by_hand.recall,
    commands.Skip: by_hand.skip,
    commands.WaivePostponed: replay.waive,
    commands.ConfirmColony: by_hand.confirm,
}
_CORRECTIONS = (
    commands.AdjustColony,
    commands.StateFigures,
    commands.ForgetFigures,
    commands.WaivePostponed,
    commands.ConfirmColony,
)
"""These are taken after the end, and may change it."""


class ExoBase(Rules[ExoBaseConfig, ExoBaseState]):
    id = "exobase"
    version = 2
    variants = {"exobase": range(1, 2)}
    practice_set = "Proxima practice set (our own figures, not the published cards)"
    dice = (D6,)
    tones = {**dict.fromkeys(RESOURCES, Tone.MONEY), "production": Tone.GROWTH, "score": Tone.POINTS}
    routine_pieces = pieces.ROUTINE
    counting_pieces = pieces.CUBES
    setup_type = ExoBaseSetup
    library_type = ExoBaseLibrary
    config_type = ExoBaseConfig
    state_type = ExoBaseState
    commands = commands.COMMANDS
    command_migrations = (add_my_board,)

    @classmethod
    def build_config(cls, setup: ExoBaseSetup, library: ExoBaseLibrary) -> ExoBaseConfig:
        known = {**STARTING_LEVELS, **by_key(practice.FIGURES if setup.practice else library.figures)}
        founders = tuple(map(FigureIndex({**known, **PARTLY_KNOWN}).spelling, setup.founders))
        if setup.practice and not (founders and set(founders) <= set(practice.FOUNDER_NAMES)):
            founders = practice.FOUNDER_NAMES[:FOUNDERS]
        if len({name.casefold() for name in founders}) != FOUNDERS:
            raise RefusalError(say("Name four different founders."))
        return ExoBaseConfig(setup=setup.replace(founders=founders), figures=tuple(known.values()))

    @property
    def names(self) -> Sequence[str]:
        return (self.config.setup.player,)

    @cached_property
    def _index(self) -> FigureIndex:
        return FigureIndex(by_key(self.config.figures))

    def colony(self, state: ExoBaseState) -> Colony:
        return Colony(self.config.setup, self._index, state)

    def start(self) -> ExoBaseState:
        pawns = tuple(Pawn(name=name) for name in self.config.setup.founders)
        return ExoBaseState(pawns=pawns, sites=tuple(Site(name=name) for name in CORE))

    def apply(self, state: ExoBaseState, command: Command) -> Step[ExoBaseState]:
        colony = self.colony(state)
        if isinstance(command, commands.StateFigures):
            learning.require_separate_rows(colony.cards, command)
        return _carry_out(self.colony(state), colony, command)

    def address(self, state: ExoBaseState, command: Command) -> Address:
        return replay.address(self.colony(state), command)

    def reapply(self, state: ExoBaseState, command: Command) -> Step[ExoBaseState]:
        colony = self.colony(state)
        return _carry_out(self.colony(state), colony, replay.force(colony, command))

    def pieces(self, state: ExoBaseState, seat: int | None) -> Pieces:
        return {} if seat is None else pieces.pieces(self.colony(state))

    def instructions(self, state: ExoBaseState, changes: Sequence[Change]) -> Sequence[Message]:
        colony = self.colony(state)
        return [_worded(colony, step) for step in pieces.instructions(colony, changes)]

    def reported(self, command: Command, change: Change) -> bool:
        return pieces.reported(command, change)

    def status(self, state: ExoBaseState) -> Status:
        colony = self.colony(state)
        over = colony.over and not state.postponed
        return Status(
            turn=state.turn,
            active=0,
            awaited=(0,) if state.postponed or (days.busy(colony) and not colony.over) else (),
            over=over,
            winners=(0,) if over and state.ending == "won" else (),
            tallies=(colony.tally,),
        )

    def view(self, state: ExoBaseState, seat: int | None) -> ExoBaseView:
        return ExoBaseView(self.colony(state))

    def dice_wanted(self, state: ExoBaseState) -> Sequence[DiceRequest]:
        colony = self.colony(state)
        request = replay.next_roll(colony)
        return [request.replace(title=_worded(colony, request.title))] if request else []

    def end_turn(self, state: ExoBaseState) -> Command | None:
        colony = self.colony(state)
        if colony.over or days.busy(colony) or learning.missing(colony):
            return None
        return commands.EndPhase(turn=state.turn, phase=state.phase)

    def cues(self, state: ExoBaseState) -> Cues:
        trackers = self.colony(state).trackers
        final = trackers.last_day + 1 if trackers else 0
        return Cues(
            gauge=Gauge(position=min(state.day, final), length=final, hazards=(final,)) if final else None,
            alarm=state.phase is DayPhase.HAZARD and state.hazard is not None,
        )

    def outline(self, state: ExoBaseState) -> Outline:
        mode = say("Hardcore") if self.config.setup.hardcore else None
        return Outline(mode=mode, scores=(self.colony(state).tally["score"],), rounds=state.turn)

    def teaches(self, command: Command, state: ExoBaseState) -> bool:
        return isinstance(command, commands.StateFigures | commands.ForgetFigures)

    def remember(
        self, library: ExoBaseLibrary, command: Command, state: ExoBaseState
    ) -> ExoBaseLibrary | None:
        if self.config.setup.practice:
            return None
        if isinstance(command, commands.StateFigures):
            return ExoBaseLibrary(figures=tuple(by_key((*library.figures, *command.figures)).values()))
        if isinstance(command, commands.ForgetFigures):
            return ExoBaseLibrary(
                figures=tuple(piece for piece in library.figures if piece.key != command.figures)
            )
        return None

    @classmethod
    def practice(cls, variant: str, names: Sequence[str], rng: Random) -> ExoBaseSetup:
        dealt = rng.sample(practice.FOUNDER_NAMES, FOUNDERS)
        return ExoBaseSetup(player=names[0], founders=tuple(dealt), practice=True)

    def bot(self, rng: Random) -> ExoBot:
        return ExoBot(self.colony, rng)


def _carry_out(before: Colony, colony: Colony, command: Command) -> Step[ExoBaseState]:
    if colony.over and not isinstance(command, _CORRECTIONS):
        raise RefusalError(say("The game is over."))
    if isinstance(command, commands.DayCommand) and command.turn != colony.state.turn:
        raise RefusalError(say("That day is over."))
    if isinstance(command, commands.Place):
        days.require_settled(colony)
    replay.reach(colony, command)
    on_the_way, colony.notes = colony.notes, []  # they must not take the headline
    _HANDLERS[type(command)](colony, command)
    days.check_win(colony)
    days.settle(colony)
    if verdict := days.verdict(colony):
        colony.note(verdict)
    notes = [_worded(colony, note) for note in (*(colony.notes or [say("A choice was made")]), *on_the_way)]
    old, new = before.tally, colony.tally
    derived = {name: new[name] - old[name] for name in DERIVED}
    earned = min(derived.values()) >= 0 and not isinstance(command, commands.AdjustColony)
    colony.post(derived, (*colony.notes, *notes)[0], reward=earned)
    replay.count(colony, before, command)
    postings = [posting.replace(cause=_worded(colony, posting.cause)) for posting in colony.postings]
    return Step(colony.state, notes, postings, colony.state.turn)


def _worded(colony: Colony, message: Message) -> Message:
    return practice.translatable(message) if colony.setup.practice else message
