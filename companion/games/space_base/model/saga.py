"""Which rules are in play: by mode, by the story card reached and by the group's own switches."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.games.space_base.cards.card import LAST_STORY_CARD, Card, Story
from companion.games.space_base.cards.discovery import BATCHES, slots_unlocked
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.track import STORY_CARD_OF_BAND


class Mode(StrEnum):
    BASE = "base"
    SAGA = "saga"
    SHROOM_DOOM = "shroom-doom"
    TERRA_PROXIMA = "terra-proxima"


class Rule(StrEnum):
    HAND = "hand"
    PATROL = "patrol"
    PLUTONIUM = "plutonium"
    SAGA_1_DICE = "saga-1-dice"
    BONUS_ROLLS = "bonus-rolls"
    DIRECTIONAL_ARROWS = "directional-arrows"
    MODIFY_DIE = "modify-die"
    ALIEN_COLONIES = "alien-colonies"
    CHARGED_ONGOING = "charged-ongoing"
    GREEN_DICE = "green-dice"
    SECTOR_13 = "sector-13"
    NEUROMYCELIA = "neuromycelia"
    UPGRADES = "upgrades"


MODE_GATES = {Mode.BASE: 0, Mode.SAGA: 1, Mode.SHROOM_DOOM: 7, Mode.TERRA_PROXIMA: 11}
RULE_GATES = dict.fromkeys(Rule, 1) | {
    Rule.MODIFY_DIE: 2,
    Rule.ALIEN_COLONIES: 3,
    Rule.CHARGED_ONGOING: 5,
    Rule.GREEN_DICE: 7,
    Rule.SECTOR_13: 7,
    Rule.NEUROMYCELIA: 7,
    Rule.UPGRADES: 11,
}

# Ships stay in the decks for good, so the rules that they bring apply even to a base game.
_OF_SHIPS = {Rule.BONUS_ROLLS, Rule.DIRECTIONAL_ARROWS, Rule.MODIFY_DIE, Rule.CHARGED_ONGOING}
_OF_SAGA = _OF_SHIPS | {Rule.HAND, Rule.PATROL, Rule.PLUTONIUM, Rule.ALIEN_COLONIES, Rule.GREEN_DICE}
_RULES_OF_MODE = {
    Mode.BASE: _OF_SHIPS,
    Mode.SAGA: _OF_SAGA,
    Mode.SHROOM_DOOM: _OF_SAGA | {Rule.SECTOR_13, Rule.NEUROMYCELIA},
    Mode.TERRA_PROXIMA: _OF_SAGA | {Rule.SECTOR_13, Rule.UPGRADES},
}
_RULE_OF_ICON = {
    Icon.TOKENS: Rule.PATROL,
    Icon.BONUS_ROLL: Rule.BONUS_ROLLS,
    Icon.MODIFY_DIE: Rule.MODIFY_DIE,
    Icon.SHIFT_EITHER: Rule.UPGRADES,
    Icon.DEPLOY_ANY: Rule.UPGRADES,
    **dict.fromkeys((Icon.UP, Icon.DOWN, Icon.UP_RIGHT, Icon.DOWN_RIGHT), Rule.DIRECTIONAL_ARROWS),
    **dict.fromkeys((Icon.PROLONG, Icon.SEARCH, Icon.MOVE_DEPLOYED), Rule.ALIEN_COLONIES),
    **dict.fromkeys((Icon.SWAP_SIDES, Icon.DOUBLE_BONUS, Icon.OWN_ROLL), Rule.CHARGED_ONGOING),
}


class Campaign(Model):
    story: Story = 1
    """The story card that the group has reached. `LAST_STORY_CARD` unlocks everything."""
    switches: Mapping[Rule, bool] = {}
    """Unlocked rules that the group has turned on or off, against what a saga mode would do."""
    dealt: Story = 0
    """The latest story card whose discovery cards have had their first game, and gone into the decks."""

    def at(self, story: int) -> Self:
        """Moved to another story card. A group that goes back deals its cards again."""
        return self.replace(story=story, dealt=self.dealt if story >= self.dealt else max(0, story - 1))

    @property
    def following(self) -> int | None:
        """The next story card to read, passing over those that only hold a track."""
        later = range(self.story + 1, LAST_STORY_CARD + 1)
        return next((story for story in later if story not in STORY_CARD_OF_BAND.values()), None)

    @property
    def mode(self) -> Mode:
        """What the saga is played as now."""
        return self.modes[-1]

    def new_cards(self, story: int) -> list[str]:
        """The discovery cards that are new in a game which began here and has reached `story`.

        A group that comes to us in mid-saga has long had all but the latest of them in its decks.
        """
        latest = max((batch.story for batch in BATCHES if batch.story <= self.story), default=1)
        return slots_unlocked(max(self.dealt, latest - 1), story)

    @property
    def finished(self) -> bool:
        return self.story == LAST_STORY_CARD

    @property
    def modes(self) -> tuple[Mode, ...]:
        return tuple(mode for mode, gate in MODE_GATES.items() if gate <= self.story)

    @property
    def unlocked(self) -> tuple[Rule, ...]:
        return tuple(rule for rule, gate in RULE_GATES.items() if gate <= self.story)

    @property
    def icons(self) -> tuple[Icon, ...]:
        """What a card editor may offer without spoiling the story."""
        return tuple(icon for icon in Icon if _RULE_OF_ICON.get(icon) in (None, *self.unlocked))

    def require_unlocked(self, mode: Mode) -> None:
        if mode not in self.modes:
            raise RefusalError(say("That mode is locked until story card %(card)s.", card=MODE_GATES[mode]))

    def is_on(self, rule: Rule) -> bool:
        """How the rule's switch stands."""
        return self.switches.get(rule, rule is not Rule.SAGA_1_DICE)

    def rules(self, mode: Mode) -> frozenset[Rule]:
        possible = _RULES_OF_MODE[mode] | (set() if mode is Mode.BASE else {Rule.SAGA_1_DICE})
        return frozenset(rule for rule in self.unlocked if rule in possible and self.is_on(rule))

    def reveals(self, card: Card) -> bool:
        return card.story <= self.story


def earliest_story(card: Card) -> int:
    """The story card before which this card would give away a rule."""
    rules = rules_needed(card) | {_RULE_OF_ICON[icon] for icon in card.icons & _RULE_OF_ICON.keys()}
    return max((gate for rule in rules if (gate := RULE_GATES[rule]) > 1), default=0)


def rules_needed(card: Card) -> set[Rule]:
    """The rules without which a card is left out of the game."""
    if card.kind == "upgrade":
        return {Rule.UPGRADES}
    if card.kind == "colony":
        return {Rule.ALIEN_COLONIES} if card.story else set()
    needed = {_RULE_OF_ICON[icon] for icon in card.icons & _RULE_OF_ICON.keys()}
    if any(side.ability and side.ability.colour == "ongoing" for side in (card.station, card.deployed)):
        needed.add(Rule.CHARGED_ONGOING)
    return needed & _OF_SHIPS
