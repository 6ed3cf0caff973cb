"""The taps that enter a card, worked out from the card as a player would."""

from companion.games.space_base.cards.effects import ARROWS, FIGURES, GOODS, Icon

_ON_KEYS = {Icon.CREDITS: 13, Icon.VP: 6, Icon.INCOME: 3, Icon.TOKENS: 2}
_ON_COLONY_KEYS = _ON_KEYS | {Icon.CREDITS: 6, Icon.VP: 13}
_USUAL_SQUARES = ("1", "2", "3", "4", "2L", "3L", "4L", "3/3/2L", "4/3/2L", "5/4/3L")
_USUALLY_GREEN = {"shift", "shift-far", "shift-either", "modify-die", "exchange", "place-charge", "win"}


def keys_for(card):
    """From the blank editor up to Save, by each key's `data-key`."""
    planner = _Planner(card)
    planner.keys += [f"number-{figure}" for figure in (card.sector, card.cost) if figure is not None]
    planner.side(card.station)
    if card.is_ship:
        planner.keys.append("deployed")
        planner.side(card.deployed)
    return planner.keys + ["variable"] * card.variable


def tap_keys(page, keys):
    for key in keys:
        page.locator(f"card-editor [data-key='{key}']").click()
    return len(keys)


class _Planner:
    def __init__(self, card):
        self.keys, self.tab, self.colony = [], "quick", card.kind == "colony"

    def side(self, side):
        main = side.once if self.colony else side.rewards
        everyday = [effect for effect in main if effect.icon in (*GOODS, *ARROWS, Icon.BONUS_ROLL)]
        for effect in everyday:
            self._show("quick")
            self._everyday(effect)
        for effect in main:
            if effect not in everyday:
                self._icon("more", effect)
        for effect in side.ongoing:
            self._show("more")
            self.keys.append("part-ongoing")
            self._icon("more", effect)
        if side.ability:
            self._ability(side.ability)

    def _show(self, tab):
        if tab != self.tab:
            self.tab = tab
            self.keys.append(f"tab-{tab}")

    def _everyday(self, effect):
        most = (_ON_COLONY_KEYS if self.colony else _ON_KEYS).get(effect.icon)
        if most is None:
            self.keys.append(effect.icon.value)
        elif effect.amount <= most:
            self.keys.append(f"{effect.icon}-{effect.amount}")
        else:
            self.keys += [f"{effect.icon}-other", f"number-{effect.amount}"]

    def _icon(self, tab, effect):
        self._show(tab)
        if effect.icon is Icon.BUY:
            self.keys += ["buy"] * effect.amount
        elif effect.icon is Icon.CLAIM:
            self.keys += ["claim", f"claim-{effect.amount}-{effect.level}"]
        else:
            self.keys += [
                effect.icon.value,
                *(f"number-{getattr(effect, name)}" for name in FIGURES[effect.icon]),
            ]

    def _ability(self, ability):
        for effect in ability.effects:
            self._icon("ability", effect)
        squares = "/".join(map(str, ability.squares)) + "L" * ability.linked
        assert squares in _USUAL_SQUARES
        if squares != "1":
            self.keys.append(f"squares-{squares}")
        if ability.colour != ("green" if ability.effects[0].icon in _USUALLY_GREEN else "blue"):
            self.keys.append(f"colour-{ability.colour}")
