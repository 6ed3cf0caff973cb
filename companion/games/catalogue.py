"""The games that the table can run, in the order that they are offered."""

from companion.games.rules import AnyRules

_RULES: tuple[type[AnyRules], ...] = ()

GAMES = {rules.id: rules for rules in _RULES}
