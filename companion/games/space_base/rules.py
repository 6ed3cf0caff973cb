"""Space Base behind the table's interface."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.games.commands import Address, Command, Roll
from companion.games.cues import Cues
from companion.games.dice import DiceRequest, Interpretation
from companion.games.messages import Message
from companion.games.outline import Outline
from companion.games.pieces import Change, Pieces
from companion.games.rules import Bot, Rules, Status, Step
from companion.games.space_base import learning
from companion.games.space_base.bots import computer
from companion.games.space_base.bots.levels import LEVELS, SpaceBaseBot, policy
from companion.games.space_base.cards.card import LAST_STORY_CARD
from companion.games.space_base.model.commands import COMMANDS, Buy, EndTurn
from companion.games.space_base.model.dice import KINDS
from companion.games.space_base.model.ids import Purpose, RequestId
from companion.games.space_base.model.migrations import COMMAND_MIGRATIONS
from companion.games.space_base.model.saga import Mode
from companion.games.space_base.model.setup import (
    PLAYERS,
    SpaceBaseConfig,
    SpaceBaseLibrary,
    SpaceBaseSetup,
    build_config,
)
from companion.games.space_base.model.state import SpaceBaseState
from companion.games.space_base.play import allocating, opening, order, plutonium, requests
from companion.games.space_base.play.context import CardIndex, RulesContext
from companion.games.space_base.play.dispatch import carry_out
from companion.games.space_base.views import pieces, signals, table
from companion.games.space_base.views.interpretations import interpretations
from companion.games.space_base.views.seat import seat_view
from companion.games.space_base.views.types import SpaceBaseView


class SpaceBase(Rules[SpaceBaseConfig, SpaceBaseState]):
    id = "space-base"
    version = 3
    variants = dict.fromkeys((Mode.BASE.value, Mode.SHROOM_DOOM.value, Mode.TERRA_PROXIMA.value), PLAYERS)
    bot_levels = LEVELS
    dice = KINDS
    tones = signals.TONES
    routine_pieces = pieces.ROUTINE
    setup_type = SpaceBaseSetup
    library_type = SpaceBaseLibrary
    config_type = SpaceBaseConfig
    state_type = SpaceBaseState
    commands = COMMANDS
    command_migrations = COMMAND_MIGRATIONS

    def __init__(self, config: SpaceBaseConfig) -> None:
        super().__init__(config)
        self._card_index = CardIndex(config)
        self._shared: tuple[SpaceBaseState, SpaceBaseView] | None = None

    @classmethod
    def build_config(cls, setup: SpaceBaseSetup, library: SpaceBaseLibrary) -> SpaceBaseConfig:
        return build_config(setup, library)

    @classmethod
    def practice(cls, variant: str, names: Sequence[str], rng: Random) -> SpaceBaseSetup:
        mode = Mode(variant)
        return SpaceBaseSetup(
            names=tuple(names), mode=mode, story=0 if mode is Mode.BASE else LAST_STORY_CARD, practice=True
        )

    @property
    def names(self) -> Sequence[str]:
        return self.config.setup.names

    @property
    def untracked(self) -> frozenset[str]:
        return frozenset({"credits", "income", "vp"} if self.config.setup.dice_only else ())

    def start(self) -> SpaceBaseState:
        return opening.start(self._card_index)

    def apply(self, state: SpaceBaseState, command: Command) -> Step[SpaceBaseState]:
        return self._step(state, command, replaying=False)

    def reapply(self, state: SpaceBaseState, command: Command) -> Step[SpaceBaseState]:
        return self._step(state, command, replaying=True)

    def address(self, state: SpaceBaseState, command: Command) -> Address:
        return order.address(self.context(state), command)

    def moves(self, state: SpaceBaseState, command: Command) -> Sequence[Command]:
        if isinstance(command, Buy) and command.end_turn:
            return command.replace(end_turn=False), EndTurn(seat=command.seat, turn=command.turn)
        return (
            plutonium.in_its_turn(self.context(state), command) if isinstance(command, Roll) else command,
        )

    def alternatives(self, state: SpaceBaseState, seat: int, lacking: Mapping[str, int]) -> Iterable[Command]:
        return allocating.alternatives(self.context(state), seat, lacking)

    def opens_turn(self, command: Command) -> bool:
        return isinstance(command, Roll) and RequestId.parse(command.request).purpose is Purpose.ROLL

    def shifted(self, state: SpaceBaseState, command: Command, turns: int) -> Command | None:
        return order.shifted(self.context(state), command, turns)

    def pieces(self, state: SpaceBaseState, seat: int | None) -> Pieces:
        game = self.context(state)
        return pieces.shared(game) if seat is None else pieces.of_seat(game, seat)

    def instructions(self, state: SpaceBaseState, changes: Sequence[Change]) -> Sequence[Message]:
        return tuple(pieces.instructions(self.context(state), changes))

    def reported(self, command: Command, change: Change) -> bool:
        return pieces.reported(command, change)

    def status(self, state: SpaceBaseState) -> Status:
        return signals.status(self.context(state))

    def view(self, state: SpaceBaseState, seat: int | None) -> SpaceBaseView:
        game, shared = self.context(state), self._shared
        if shared is None or shared[0] is not state:  # every client asks about the same state in turn
            shared = self._shared = state, table.table_view(game)
        return shared[1] if seat is None else replace(shared[1], me=seat_view(game, seat))

    def dice_wanted(self, state: SpaceBaseState) -> Sequence[DiceRequest]:
        return requests.dice_wanted(self.context(state))

    def interpretations(self, state: SpaceBaseState) -> Sequence[Interpretation]:
        return list(interpretations(self.context(state)))

    def end_turn(self, state: SpaceBaseState) -> Command | None:
        turn = state.turn
        spending = turn.dice and not (turn.closed or state.winners)
        return EndTurn(seat=turn.active, turn=turn.number) if spending else None

    def open_turn(self, state: SpaceBaseState, seat: int) -> int | None:
        last, turn = state.seats[seat].last_turn, state.turn
        if last is None or state.winners:
            return None
        if last.turn == turn.number:  # the game's last, while the others make their last choices
            return None if last.bought else last.turn
        return last.turn if last.provisional and turn.active != seat else None

    def cues(self, state: SpaceBaseState) -> Cues:
        return signals.cues(self.context(state))

    def outline(self, state: SpaceBaseState) -> Outline:
        return signals.outline(self.context(state))

    def teaches(self, command: Command, state: SpaceBaseState) -> bool:
        return learning.teaches(self.config, command, state)

    def remember(
        self, library: SpaceBaseLibrary, command: Command, state: SpaceBaseState
    ) -> SpaceBaseLibrary | None:
        return learning.remember(self.config, library, command, state)

    def bot(self, rng: Random) -> Bot[SpaceBaseState]:
        return self.bot_at(rng, ["simple"] * len(self.names))

    def bot_at(self, rng: Random, levels: Sequence[str]) -> Bot[SpaceBaseState]:
        return SpaceBaseBot(self._card_index, [policy(level, rng) for level in levels], rng)

    def computer_move(self, state: SpaceBaseState, seat: int, seed: str) -> Command | None:
        return computer.move(self.context(state), seat, seed)

    def context(self, state: SpaceBaseState) -> RulesContext:
        """What the functions in `views` take, for the sheets that a page opens."""
        return RulesContext(self._card_index, state)

    def _step(self, state: SpaceBaseState, command: Command, *, replaying: bool) -> Step[SpaceBaseState]:
        game = self.context(state)
        game.replaying = replaying
        played = requests.numbered(game, command)
        carry_out(game, played)
        renumbered = None if played is command else played
        return Step(game.state, game.notes, game.postings, command=renumbered, lacking=game.lacking)
