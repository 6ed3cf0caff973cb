"""The games that the table can run, in the order that they are offered."""

from companion.games.exobase import ExoBase
from companion.games.great_expanse import GreatExpanse
from companion.games.rules import AnyRules
from companion.games.space_base import SpaceBase

_RULES: tuple[type[AnyRules], ...] = (SpaceBase, ExoBase, GreatExpanse)

GAMES = {rules.id: rules for rules in _RULES}
