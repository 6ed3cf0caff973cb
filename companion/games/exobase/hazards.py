"""The Hazard phase: the table's row, target rolls, damage and destruction."""

from companion.games.exobase import goods
from companion.games.exobase.agenda import Hurt, LookUp, Lose, Shelter, Strike, TargetRoll
from companion.games.exobase.colony import Colony
from companion.games.exobase.figures import Hazard
from companion.games.exobase.goods import ANY, Amounts, in_words
from companion.games.exobase.rulebook import HEALTH_LOST_TO_DAMAGE, HEALTH_LOST_TO_DESTRUCTION
from companion.games.messages import say


def roll_hazard(colony: Colony, face: int) -> None:
    day = colony.state.day
    colony.change(hazard=face + day)
    colony.note_roll(
        say("Hazard roll: %(face)s + day %(day)s = %(total)s", face=face, day=day, total=face + day)
    )
    colony.do_first(LookUp(total=face + day))


def suffer(colony: Colony, row: Hazard) -> None:
    if row.text:
        colony.note(say("Hazard: %(text)s", text=row.text))
    colony.do_first(*(TargetRoll(number=number + 1, of=row.targets) for number in range(row.targets)))
    if row.health:
        colony.do_first(Hurt(amount=row.health))
    if ANY in row.lose:
        colony.do_first(Lose(amount=row.lose[ANY]))
    if lost := goods.fixed(row.lose):
        lose(colony, lost)
    if row.health_each:
        for pawn in colony.living:
            colony.hurt(pawn.name, row.health_each)


def lose(colony: Colony, amounts: Amounts) -> None:
    colony.note(say("The hazard takes %(goods)s", goods=in_words(amounts)))
    if short := colony.spend(amounts, say("Hazard %(totals)s", totals=colony.state.hazard or 0)):
        colony.note(say("Storage is %(amount)s short, which is paid in health", amount=short))
        colony.do_first(Hurt(amount=short))


def targets(colony: Colony, face: int) -> list[str]:
    """The locations with this number that have the fewest damage tokens."""
    matching = [site for site in colony.standing if colony.cards.location(site.name).target == face]
    fewest = min((site.damage for site in matching), default=0)
    return [site.name for site in matching if site.damage == fewest]


def can_be_hit(colony: Colony) -> bool:
    return any(colony.cards.location(site.name).target for site in colony.standing)


def roll_target(colony: Colony, roll: TargetRoll, face: int) -> None:
    if targets(colony, face):
        colony.note_roll(say("Target roll: %(face)s", face=face))
        colony.do_first(Strike(number=roll.number, face=face))
    else:
        colony.note_roll(say("Target roll: no location shows %(face)s, so roll again", face=face))
        colony.do_first(roll.replace(attempt=roll.attempt + 1))


def strike(colony: Colony, name: str) -> None:
    inside = [pawn.name for pawn in colony.living if colony.whereabouts(pawn) == name]
    colony.change_site(name, damage=colony.site(name).damage + 1)
    if colony.site(name).standing:
        colony.note(say("%(card)s is damaged", card=name))
        for founder in inside:
            colony.hurt(founder, HEALTH_LOST_TO_DAMAGE)
        return
    colony.note(say("%(card)s is destroyed", card=name))
    for founder in inside:
        colony.change_pawn(founder, placed=True, site=None, space=None)
        colony.hurt(founder, HEALTH_LOST_TO_DESTRUCTION)
    colony.do_first(
        *(Shelter(founder=founder, ruin=name) for founder in inside if colony.pawn(founder).alive)
    )
