"""The cards, cubes and pawns on the real table, and how to move them."""

from collections.abc import Sequence
from enum import StrEnum

from companion.games.commands import Command
from companion.games.exobase import commands
from companion.games.exobase.base import ColonyReader
from companion.games.exobase.figures import HAB
from companion.games.exobase.goods import RESOURCES
from companion.games.messages import Message, say
from companion.games.pieces import COUNTER, Change, Piece, Pieces, Placement


class ColonyPiece(StrEnum):
    DAY = "day"
    PRODUCTION = "production"
    BANK = "bank"
    HEALTH = "health"
    USES = "uses"
    PAWN = "pawn"
    ABILITY = "ability"
    LEVEL = "level"
    DAMAGE = "damage"
    UNPOWERED = "unpowered"
    RUIN = "ruin"


ROUTINE = frozenset(ColonyPiece) - {ColonyPiece.DAMAGE, ColonyPiece.UNPOWERED, ColonyPiece.RUIN}
_WORDING: dict[ColonyPiece, tuple[Message, Message | None]] = {
    ColonyPiece.DAY: (say("Time cube on %(place)s"), None),
    ColonyPiece.PRODUCTION: (say("%(name)s production on %(place)s"), None),
    ColonyPiece.BANK: (say("Cubes in the Power Bank: %(place)s"), None),
    ColonyPiece.HEALTH: (
        say("Health of %(name)s on %(place)s"),
        say("%(name)s is dead: take the pawn and its cards out"),
    ),
    ColonyPiece.USES: (say("Instant ability cubes on %(name)s: %(place)s"), None),
    ColonyPiece.PAWN: (say("Put %(name)s on %(place)s"), None),
    ColonyPiece.ABILITY: (say("Tuck %(name)s under %(place)s"), say("Take %(name)s from under its founder")),
    ColonyPiece.LEVEL: (
        say("Have %(name)s in the base, at level %(place)s"),
        say("Put %(name)s back in the location row"),
    ),
    ColonyPiece.DAMAGE: (say("Have one damage token on %(name)s"), say("Take the damage token off %(name)s")),
    ColonyPiece.UNPOWERED: (
        say("Swap the energy on %(name)s for red cubes"),
        say("Put the energy back on %(name)s"),
    ),
    ColonyPiece.RUIN: (
        say("%(name)s is destroyed: take it out of the base"),
        say("Put %(name)s back in the base"),
    ),
}
"""For a piece that is on the table, and for one that leaves it or goes to zero."""
_ADJUSTED = {"storage": COUNTER, "energy": ColonyPiece.BANK}


def pieces(colony: ColonyReader) -> Pieces:
    """A pawn in the Hab, and whatever counts zero, is left out."""
    kind = ColonyPiece
    found: list[tuple[str, str, Placement | None]] = [
        (kind.DAY, "", colony.state.day),
        (kind.BANK, "", max(0, colony.bank)),
        *((kind.PRODUCTION, name, amount) for name, amount in colony.production.items()),
    ]
    for pawn in colony.living:
        place = pawn.site or pawn.task
        found += [
            (kind.HEALTH, pawn.name, pawn.health),
            (kind.USES, pawn.name, max(0, colony.cards.founder(pawn.name).uses - pawn.used)),
            (kind.PAWN, pawn.name, None if place == HAB else place),
            *((kind.ABILITY, card, pawn.name) for card in pawn.abilities),
        ]
    for site in colony.state.sites:
        found += [
            (kind.LEVEL, site.name, site.level),
            (kind.DAMAGE, site.name, site.damage * site.standing),
            (kind.UNPOWERED, site.name, int(site.standing and not site.powered)),
            (kind.RUIN, site.name, int(not site.standing)),
        ]
    return {Piece(str(sort), name): placement for sort, name, placement in found if placement}


def instructions(changes: Sequence[Change]) -> list[Message]:
    """Whatever leaves with a founder or a location needs no line of its own."""
    gone = {name for (kind, name), _, after in changes if kind == ColonyPiece.HEALTH and after is None}
    gone |= {name for (kind, name), _, after in changes if kind == ColonyPiece.RUIN and after}
    told = [
        change
        for change in changes
        if change.piece.name not in gone or change.piece.kind in (ColonyPiece.HEALTH, ColonyPiece.RUIN)
    ]
    home = [change for change in told if change.piece.kind == ColonyPiece.PAWN and change.after is None]
    steps = [_instruction(change) for change in told if change not in home]
    if home:
        steps.append(say("Put back in the Hab: %(names)s", names=tuple(change.piece.name for change in home)))
    return steps


def reported(command: Command, change: Change) -> bool:
    kind, name = change.piece
    match command:
        case commands.AdjustColony(counter=counter, of=of):
            return kind == _ADJUSTED.get(counter, counter) and name == (of or "")
        case commands.Place():
            return kind in (ColonyPiece.PAWN, ColonyPiece.LEVEL, ColonyPiece.DAMAGE)
        case commands.KeepTask() | commands.UseAbility():
            return kind in (ColonyPiece.ABILITY, ColonyPiece.USES)
        case commands.ChooseOption(choice=chosen) | commands.Power(name=chosen):
            return kind == ColonyPiece.UNPOWERED and name == chosen
    return False


def _instruction(change: Change) -> Message:
    kind, name = ColonyPiece(change.piece.kind), change.piece.name
    placed, removed = _WORDING[kind]
    label = RESOURCES[name] if kind is ColonyPiece.PRODUCTION else name
    return (placed if change.after or not removed else removed).replace(
        values={"name": label, "place": change.after or 0}
    )
