"""What the card editor's script starts from: the card's fields, and the icons that it may offer."""

from typing import Any

from pydantic_core import to_jsonable_python

from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.effects import FIGURES, ICONS_FOR, Icon
from companion.games.space_base.cards.side import Side
from companion.games.space_base.model import words
from companion.games.space_base.model.saga import Campaign, Rule
from web.languages import translate

_COMMONEST = (Icon.SHIFT, Icon.SHIFT_FAR, Icon.MODIFY_DIE, Icon.SET_DIE, Icon.REROLL, Icon.DOUBLE)


def editor_data(card: Card, campaign: Campaign) -> dict[str, Any]:
    offered = [icon for icon in dict.fromkeys((*_COMMONEST, *Icon)) if icon in (*campaign.icons, *card.icons)]
    parts = {part: [icon for icon in offered if icon in icons] for part, icons in ICONS_FOR.items()}
    if Rule.ALIEN_COLONIES not in campaign.unlocked and not (card.station.ongoing or card.deployed.ongoing):
        parts["ongoing"] = []
    return {
        "card": card.model_dump(exclude={"name", "reminder", "doubt"})
        | {"station": _fields(card.station), "deployed": _fields(card.deployed)},
        "icons": {icon: {"label": translate(words.icon(icon)), "figures": FIGURES[icon]} for icon in offered},
        "parts": parts,
        "colours": ["blue", "red", "green"] + ["ongoing"] * (Rule.CHARGED_ONGOING in campaign.unlocked),
    }


def _fields(side: Side) -> dict[str, Any]:
    """A side is otherwise written as notation."""
    return {name: to_jsonable_python(getattr(side, name)) for name in Side.model_fields}
