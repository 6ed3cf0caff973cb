"""The Great Expanse behind the table's interface."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.games.commands import Command
from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.great_expanse import by_hand, commands, cores, planets, turns
from companion.games.great_expanse.checks import name_of, require
from companion.games.great_expanse.commands import Move
from companion.games.great_expanse.resources import RESOURCES
from companion.games.great_expanse.state import (
    STAR_ENERGY_FOR_FIVE,
    Kit,
    Library,
    Player,
    Setup,
    State,
)
from companion.games.great_expanse.view import View
from companion.games.messages import say
from companion.games.rules import Rules, Status, Step

_HANDLERS: Mapping[type[Move], Callable[[Setup, State, Any], Step[State]]] = {
    commands.PlacePlanet: turns.place_planet,
    commands.Exchange: turns.exchange,
    commands.RemoveSpaceTile: turns.remove_space_tile,
    commands.CreateLife: turns.create_life,
    commands.Pick: turns.pick,
    commands.EndTurn: turns.end_turn,
    commands.Finish: turns.finish,
    commands.Redraw: cores.redraw,
    commands.MoveLife: cores.move_life,
    commands.ReturnLife: cores.return_life,
    commands.DiscardSpaceTile: cores.discard_space_tile,
    commands.StatePlanet: planets.state_planet,
    commands.RemovePlanet: planets.remove_planet,
    commands.Adjust: by_hand.adjust,
    commands.AdjustLife: by_hand.adjust_life,
    commands.MarkBag: by_hand.mark_bag,
    commands.GiveTurn: by_hand.give_turn,
}


class GreatExpanse(Rules[Kit, State]):
    id = "great-expanse"
    setup_type = Setup
    library_type = Library
    kit_type = Kit
    state_type = State
    commands = commands.COMMANDS

    @classmethod
    def pack(cls, setup: Setup, library: Library) -> Kit:
        different = len({name.casefold() for name in setup.players}) == len(setup.players)
        require(different, say("Give each player a different name."))
        if setup.five:
            setup = setup.but(deep_space=True, star_energy=STAR_ENERGY_FOR_FIVE)
        return Kit(setup=setup, tiles=library.tiles)

    @property
    def names(self) -> Sequence[str]:
        return self.kit.setup.players

    def start(self) -> State:
        setup = self.kit.setup
        player = Player(resources={name: setup.starting.get(name, 0) for name in RESOURCES})
        state = State(players=(player,) * len(setup.players), star_energy=setup.star_energy)
        return state.with_player(len(setup.players) - 1, player, owed=1) if setup.five else state

    def apply(self, state: State, command: Move) -> Step[State]:
        name_of(self.kit.setup, command.seat)
        require(state.winners is None, say("The game is over."))
        if isinstance(command, commands.TurnMove):
            require(command.turn == state.turn, say("That turn is over."))
            require(command.seat == state.active, say("It is not your turn."))
        return _HANDLERS[type(command)](self.kit.setup, state, command)

    def status(self, state: State) -> Status:
        over = state.winners is not None
        return Status(
            turn=state.turn,
            active=None if over else state.active,
            awaited=tuple(seat for seat, player in enumerate(state.players) if player.owed and not over),
            over=over,
            winners=state.winners or (),
            tallies=tuple({**player.resources, "gravity": player.gravity} for player in state.players),
        )

    def view(self, state: State, seat: int | None) -> View:
        return View(self.kit, state, seat, self.apply)

    def end_turn(self, state: State) -> Command | None:
        """Only once the planet is down, so that a stray press cannot skip a player."""
        ready = state.placed and state.winners is None
        return commands.EndTurn(seat=state.active, turn=state.turn) if ready else None

    def cues(self, state: State) -> Cues:
        seats = tuple(
            SeatCue(gains=(Gain(tone=Tone.GROWTH, amount=player.gained),) if player.gained else ())
            for player in state.players
        )
        if state.star_energy is None:
            return Cues(seats=seats)
        length = max(self.kit.setup.star_energy or 1, state.star_energy)
        return Cues(seats=seats, gauge=Gauge(position=length - state.star_energy, length=length))

    def remember(self, library: Library, command: Command, state: State) -> Library | None:
        if isinstance(command, commands.StatePlanet):
            tiles = {tile.name: tile for tile in (*library.tiles, command.tile)}
            return Library(tiles=tuple(tiles.values()))
        if isinstance(command, commands.RemovePlanet) and command.forget:
            return Library(tiles=tuple(tile for tile in library.tiles if tile.name != command.planet))
        return None
