"""The Great Expanse behind the table's interface."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from random import Random
from typing import Any

from companion.games.commands import Address, Command
from companion.games.cues import Cues, Gauge, Tone
from companion.games.great_expanse import by_hand, commands, cores, pieces, planets, prices, replay, turns
from companion.games.great_expanse.bot import GreatExpanseBot, practice_setup
from companion.games.great_expanse.commands import ExpanseCommand
from companion.games.great_expanse.migrations import remember_corrections
from companion.games.great_expanse.state import (
    RESOURCES,
    STAR_ENERGY_FOR_FIVE,
    GreatExpanseConfig,
    GreatExpanseLibrary,
    GreatExpanseSetup,
    GreatExpanseState,
    Player,
    name_of,
    require,
)
from companion.games.great_expanse.view import GreatExpanseView
from companion.games.messages import Message, say
from companion.games.outline import Outline
from companion.games.pieces import Change, Pieces
from companion.games.rules import Rules, Status, Step

_HANDLERS: Mapping[
    type[ExpanseCommand], Callable[[GreatExpanseSetup, GreatExpanseState, Any], Step[GreatExpanseState]]
] = {
    commands.PlacePlanet: turns.place_planet,
    commands.Exchange: turns.exchange,
    commands.RemoveSpaceTile: turns.remove_space_tile,
    commands.CreateLife: turns.create_life,
    commands.PickResource: turns.pick,
    commands.PassTurn: turns.pass_turn,
    commands.NameWinners: turns.name_winners,
    commands.Redraw: cores.redraw,
    commands.MoveLife: cores.move_life,
    commands.ReturnLife: cores.return_life,
    commands.DiscardSpaceTile: cores.discard_space_tile,
    commands.StatePlanet: planets.state_planet,
    commands.RemovePlanet: planets.remove_planet,
    commands.AdjustSupply: by_hand.adjust,
    commands.AdjustLife: by_hand.adjust_life,
    commands.MarkBag: by_hand.mark_bag,
    commands.ConfirmSupply: prices.confirm_supply,
    commands.GiveTurn: by_hand.give_turn,
}


class GreatExpanse(Rules[GreatExpanseConfig, GreatExpanseState]):
    id = "great-expanse"
    version = 2
    variants = {"great-expanse": range(2, 6)}
    practice_set = "Practice planets (our own figures and scoring, not the published game's)"
    tones = {"energy": Tone.MONEY, "gas": Tone.GROWTH, "water": Tone.POINTS}
    routine_pieces = frozenset({pieces.STAR})
    setup_type = GreatExpanseSetup
    library_type = GreatExpanseLibrary
    config_type = GreatExpanseConfig
    state_type = GreatExpanseState
    commands = commands.COMMANDS
    command_migrations = (remember_corrections,)

    @classmethod
    def build_config(cls, setup: GreatExpanseSetup, library: GreatExpanseLibrary) -> GreatExpanseConfig:
        different = len({name.casefold() for name in setup.players}) == len(setup.players)
        require(different, say("Give each player a different name."))
        if setup.five:
            setup = setup.replace(deep_space=True, star_energy=STAR_ENERGY_FOR_FIVE)
        return GreatExpanseConfig(setup=setup, tiles=library.tiles)

    @property
    def names(self) -> Sequence[str]:
        return self.config.setup.players

    def start(self) -> GreatExpanseState:
        setup = self.config.setup
        player = Player(resources={name: setup.starting.get(name, 0) for name in RESOURCES})
        state = GreatExpanseState(players=(player,) * len(setup.players), star_energy=setup.star_energy)
        return state.granting_picks(len(setup.players) - 1, 1) if setup.five else state

    def apply(self, state: GreatExpanseState, command: ExpanseCommand) -> Step[GreatExpanseState]:
        setup = self.config.setup
        name_of(setup, command.seat)
        if isinstance(command, commands.ActiveSeatCommand | commands.GiveTurn):
            require(state.winners is None, say("The game is over."))
        if isinstance(command, commands.ActiveSeatCommand):
            require(command.turn == state.turn, say("That turn is over."))
            taking_over = isinstance(command, commands.PassTurn) and command.seat == state.next_seat
            require(
                command.seat == state.active or (taking_over and state.placed), say("It is not your turn.")
            )
        raised = Step(state, [])
        if isinstance(command, commands.Payment) and command.my_board:
            raised = prices.trust_the_board(setup, state, command)
        done = _HANDLERS[type(command)](setup, raised.state, command)
        # Each move has one cause, which is its headline.
        postings = self.status(done.state).postings_since(
            self.status(raised.state), done.notes[0], state.turn
        )
        return Step(done.state, [*done.notes, *raised.notes], [*raised.postings, *postings])

    def address(self, state: GreatExpanseState, command: ExpanseCommand) -> Address:
        return replay.address(state, command)

    def reapply(self, state: GreatExpanseState, command: ExpanseCommand) -> Step[GreatExpanseState]:
        return replay.reapply(self.config.setup, state, command, self.apply)

    def pieces(self, state: GreatExpanseState, seat: int | None) -> Pieces:
        return pieces.pieces(state, seat)

    def instructions(self, state: GreatExpanseState, changes: Sequence[Change]) -> Sequence[Message]:
        return [pieces.instruction(change) for change in changes]

    def reported(self, command: Command, change: Change) -> bool:
        return pieces.reported(command, change)

    def status(self, state: GreatExpanseState) -> Status:
        over = state.winners is not None
        return Status(
            turn=state.turn,
            active=None if over else state.active,
            awaited=tuple(seat for seat, player in enumerate(state.players) if player.owed and not over),
            over=over,
            winners=state.winners or (),
            tallies=tuple(player.tally for player in state.players),
        )

    def view(self, state: GreatExpanseState, seat: int | None) -> GreatExpanseView:
        return GreatExpanseView(self.config, state, seat, self.apply)

    def end_turn(self, state: GreatExpanseState) -> Command | None:
        """Only once the planet is down, so that a stray press cannot skip a player."""
        ready = state.placed and state.winners is None
        return commands.PassTurn(seat=state.active, turn=state.turn) if ready else None

    def cues(self, state: GreatExpanseState) -> Cues:
        if state.star_energy is None:
            return Cues()
        length = max(self.config.setup.star_energy or 1, state.star_energy)
        return Cues(gauge=Gauge(position=length - state.star_energy, length=length))

    def outline(self, state: GreatExpanseState) -> Outline:
        return Outline(first=0, rounds=ceil(state.turn / len(state.players)))

    def teaches(self, command: Command, state: GreatExpanseState) -> bool:
        return isinstance(command, commands.RemovePlanet) or planets.printed_tile(command) is not None

    def remember(
        self, library: GreatExpanseLibrary, command: Command, state: GreatExpanseState
    ) -> GreatExpanseLibrary | None:
        tiles = {tile.name.casefold(): tile for tile in library.tiles}
        if tile := planets.printed_tile(command):
            tiles[tile.name.casefold()] = tile
        elif isinstance(command, commands.RemovePlanet) and command.forget:
            tiles.pop(command.planet.casefold(), None)
        else:
            return None
        return GreatExpanseLibrary(tiles=tuple(tiles.values()))

    @classmethod
    def practice(cls, variant: str, names: Sequence[str], rng: Random) -> GreatExpanseSetup:
        return practice_setup(names, rng)

    def bot(self, rng: Random) -> GreatExpanseBot:
        return GreatExpanseBot(self.view, rng)
