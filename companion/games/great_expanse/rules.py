"""The Great Expanse behind the table's interface."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.games.commands import Command
from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.great_expanse import by_hand, commands, cores, planets, turns
from companion.games.great_expanse.checks import name_of, require
from companion.games.great_expanse.commands import ExpanseCommand
from companion.games.great_expanse.resources import RESOURCES
from companion.games.great_expanse.state import (
    STAR_ENERGY_FOR_FIVE,
    GreatExpanseConfig,
    GreatExpanseLibrary,
    GreatExpanseSetup,
    GreatExpanseState,
    Player,
)
from companion.games.great_expanse.view import GreatExpanseView
from companion.games.messages import say
from companion.games.rules import Rules, Status, Step

_HANDLERS: Mapping[
    type[ExpanseCommand], Callable[[GreatExpanseSetup, GreatExpanseState, Any], Step[GreatExpanseState]]
] = {
    commands.PlacePlanet: turns.place_planet,
    commands.Exchange: turns.exchange,
    commands.RemoveSpaceTile: turns.remove_space_tile,
    commands.CreateLife: turns.create_life,
    commands.PickResource: turns.pick,
    commands.PassTurn: turns.end_turn,
    commands.NameWinners: turns.finish,
    commands.Redraw: cores.redraw,
    commands.MoveLife: cores.move_life,
    commands.ReturnLife: cores.return_life,
    commands.DiscardSpaceTile: cores.discard_space_tile,
    commands.StatePlanet: planets.state_planet,
    commands.RemovePlanet: planets.remove_planet,
    commands.AdjustSupply: by_hand.adjust,
    commands.AdjustLife: by_hand.adjust_life,
    commands.MarkBag: by_hand.mark_bag,
    commands.GiveTurn: by_hand.give_turn,
}


class GreatExpanse(Rules[GreatExpanseConfig, GreatExpanseState]):
    id = "great-expanse"
    setup_type = GreatExpanseSetup
    library_type = GreatExpanseLibrary
    config_type = GreatExpanseConfig
    state_type = GreatExpanseState
    commands = commands.COMMANDS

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
        return state.with_player(len(setup.players) - 1, player, owed=1) if setup.five else state

    def apply(self, state: GreatExpanseState, command: ExpanseCommand) -> Step[GreatExpanseState]:
        name_of(self.config.setup, command.seat)
        require(state.winners is None, say("The game is over."))
        if isinstance(command, commands.ActiveSeatCommand):
            require(command.turn == state.turn, say("That turn is over."))
            require(command.seat == state.active, say("It is not your turn."))
        return _HANDLERS[type(command)](self.config.setup, state, command)

    def status(self, state: GreatExpanseState) -> Status:
        over = state.winners is not None
        return Status(
            turn=state.turn,
            active=None if over else state.active,
            awaited=tuple(seat for seat, player in enumerate(state.players) if player.owed and not over),
            over=over,
            winners=state.winners or (),
            tallies=tuple({**player.resources, "gravity": player.gravity} for player in state.players),
        )

    def view(self, state: GreatExpanseState, seat: int | None) -> GreatExpanseView:
        return GreatExpanseView(self.config, state, seat, self.apply)

    def end_turn(self, state: GreatExpanseState) -> Command | None:
        """Only once the planet is down, so that a stray press cannot skip a player."""
        ready = state.placed and state.winners is None
        return commands.PassTurn(seat=state.active, turn=state.turn) if ready else None

    def cues(self, state: GreatExpanseState) -> Cues:
        seats = tuple(
            SeatCue(gains=(Gain(tone=Tone.GROWTH, amount=player.gained),) if player.gained else ())
            for player in state.players
        )
        if state.star_energy is None:
            return Cues(seats=seats)
        length = max(self.config.setup.star_energy or 1, state.star_energy)
        return Cues(seats=seats, gauge=Gauge(position=length - state.star_energy, length=length))

    def remember(
        self, library: GreatExpanseLibrary, command: Command, state: GreatExpanseState
    ) -> GreatExpanseLibrary | None:
        if isinstance(command, commands.StatePlanet):
            tiles = {tile.name: tile for tile in (*library.tiles, command.tile)}
            return GreatExpanseLibrary(tiles=tuple(tiles.values()))
        if isinstance(command, commands.RemovePlanet) and command.forget:
            return GreatExpanseLibrary(
                tiles=tuple(tile for tile in library.tiles if tile.name != command.planet)
            )
        return None
