"""The markers on the real planets and on the Star, and how to move them."""

from companion.games.commands import Command
from companion.games.great_expanse import commands
from companion.games.great_expanse.state import GreatExpanseState
from companion.games.messages import Message, say, say_count
from companion.games.pieces import COUNTER, Change, Piece, Pieces

LIFE, SPECIES, STAR = "life", "species", "star"


def pieces(state: GreatExpanseState, seat: int | None) -> Pieces:
    if seat is None:
        return {} if state.star_energy is None else {Piece(STAR, "energy"): state.star_energy}
    return {
        Piece(kind, planet.tile.name): markers[seat]
        for planet in state.planets
        for kind, markers in ((LIFE, planet.life), (SPECIES, planet.species))
        if markers[seat]
    }


def instruction(change: Change) -> Message:
    (kind, planet), count = change.piece, int(change.after or 0)
    if kind == STAR:
        return say("Leave %(amount)s Energy on the Star", amount=count)
    if kind == LIFE:
        if not count:
            return say("Take your Life off %(planet)s", planet=planet)
        return say_count(
            "Have %(num)s Life marker on %(planet)s",
            "Have %(num)s Life markers on %(planet)s",
            count,
            planet=planet,
        )
    if not count:
        return say("Take your Species off %(planet)s", planet=planet)
    return say_count(
        "Have %(num)s Species marker on %(planet)s",
        "Have %(num)s Species markers on %(planet)s",
        count,
        planet=planet,
    )


def reported(command: Command, change: Change) -> bool:
    """A player moves what they name. What follows from it, such as a price or a Species, is told."""
    match command:
        case commands.AdjustSupply() | commands.AdjustLife() | commands.PickResource():
            return True
        case commands.CreateLife():
            return change.piece.kind == LIFE and change.after is not None
        case commands.MoveLife() | commands.ReturnLife():
            return change.piece.kind == LIFE
        case commands.Redraw():
            return change.piece.kind == COUNTER
    return False
