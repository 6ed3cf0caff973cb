"""Which locations adjoin. We do not know where the cards' doors are, so the player says what lines up."""

from companion.games.exobase.agenda import Connect
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import SetDoors
from companion.games.exobase.figures import CORE, HAB, Layout
from companion.games.messages import say


def lay_out_the_square(colony: Colony, layout: Layout) -> None:
    diagonal = {HAB, layout.opposite_hab}
    if not any(site.doors for site in colony.state.sites):
        for name in CORE:
            colony.change_site(
                name, doors=tuple(other for other in CORE if (other in diagonal) != (name in diagonal))
            )


def set_doors(colony: Colony, command: SetDoors) -> None:
    name = colony.site(command.name).name
    doors = tuple(dict.fromkeys(colony.site(other).name for other in command.doors if other != name))
    for site in colony.state.sites:
        others = tuple(door for door in site.doors if door != name)
        colony.change_site(site.name, doors=(*others, name) if site.name in doors else others)
    colony.change_site(name, doors=doors)
    colony.change(agenda=tuple(pending for pending in colony.state.agenda if pending != Connect(site=name)))
    colony.note(say("%(card)s opens onto %(cards)s", card=name, cards=doors or say("nothing")))
