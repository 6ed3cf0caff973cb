"""What a held icon, card or sector means, in our own words. Nothing here names a later rule."""

from flask import abort

from companion.games.commands import SeatNumber
from companion.games.messages import Message, say
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card, CardId, Sector
from companion.games.space_base.cards.effects import GOODS, Icon
from companion.games.space_base.views.seat import sectors
from web.games.pages import At, Context
from web.games.space_base.seats import Seated
from web.games.space_base.site import pages

_MEANINGS = {
    Icon.CREDITS: say("Credits buy cards. A purchase takes all that you have, whatever the price."),
    Icon.INCOME: say("Income is a floor: when your turn ends, credits below it rise to it."),
    Icon.VP: say("Victory points. Once anyone has 40, the round is played out and the most wins."),
    Icon.TOKENS: say("Patrol tokens buy Plutonium dice at the Mining Station."),
    Icon.BONUS_ROLL: say("Throw the clear dice for yourself alone, and collect from your station."),
    Icon.CLAIM: say("Take ships of this level from the shipyard for nothing. You may still buy a card."),
    Icon.BUY: say("Buy this many more cards, each at its exact price."),
    Icon.BUY_INTO: say("Buy one more card at its exact price, and choose its sector from these."),
    Icon.SEARCH: say("Look through the level 1 or 2 deck, and take a ship that has an arrow."),
    Icon.PLACE_CHARGE: say("A charge is a cube on a card. It pays for that card's ability."),
    Icon.MOVE_CHARGE: say("Move one of your charges to another of your cards."),
    Icon.EXCHANGE: say("This ship changes places with another of yours, stationed or deployed."),
    Icon.SWAP_SIDES: say("One of your stationed ships changes places with a deployed one."),
    Icon.DEPLOY_ANY: say("Deploy as many of your stationed ships as you like."),
    Icon.MOVE_DEPLOYED: say("Everyone may move the deployed ships of one sector to the right."),
    Icon.SWAP: say("All your cards in these two sectors change places."),
    Icon.OTHERS_LOSE: say("Every rival loses this many VP, down to 0 at most."),
    Icon.WIN: say("You win on the spot."),
    Icon.LEFT: say("Also collect the sector to the left."),
    Icon.RIGHT: say("Also collect the sector to the right."),
    Icon.EITHER: say("Also collect the sector to the left or the one to the right."),
    Icon.UP: say("Also collect the deployed ships above this one."),
    Icon.DOWN: say("Also collect the stationed ship below this one."),
    Icon.UP_RIGHT: say("Also collect the deployed ships of the sector to the right."),
    Icon.DOWN_RIGHT: say("Also collect the stationed ship of the sector to the right."),
    Icon.SHIFT: say("When you take the sum, make it one higher."),
    Icon.SHIFT_FAR: say("When you take the sum, make it one or two higher."),
    Icon.SHIFT_EITHER: say("When you take the sum, make it one higher or one lower."),
    Icon.MODIFY_DIE: say("When you take the dice separately, count one of them one higher or lower."),
    Icon.DOUBLE: say("One sector that you take pays twice."),
    Icon.SET_DIE: say("Before you roll, put one die on the face that you want."),
    Icon.REROLL: say("Straight after your roll, throw one or both dice again."),
    Icon.DOUBLE_BONUS: say("Your bonus rolls pay twice."),
    Icon.OWN_ROLL: say("Each turn, make a roll of your own, which you may take in place of the table's."),
    Icon.PROLONG: say("Once, scores of 40 or more go back to 39 and the game goes on."),
    Icon.MANUAL: say("We cannot work this one out: do what the real card says, and adjust your counters."),
}


@pages.sheet
def explain(
    at: At,
    icon: Icon | None = None,
    card: CardId | None = None,
    owner: SeatNumber = 0,
    sector: Sector | None = None,
) -> Context:
    """One of an icon, a card, or a sector of the owner's console."""
    assert isinstance(at.game.rules, SpaceBase)
    game = at.game.rules.context(at.game.state)
    sides: list[tuple[Card, bool]] = []
    if card:
        found = Seated(game, owner).card(card)
        sides = [(found, False), *[(found, True)] * found.is_ship]
    elif sector:
        shown = sectors(game, owner)[sector - 1]
        sides = [(held.card, held.deployed) for held in (shown.station, *shown.deployed) if held]
    elif icon not in game.campaign.icons:
        abort(404)
    return {"sides": sides, "meanings": meanings(sides) if sides or not icon else [(icon, _MEANINGS[icon])]}


def meanings(sides: list[tuple[Card, bool]]) -> list[tuple[Icon, Message]]:
    """Of the icons on these sides of cards, other than the counters."""
    printed = [card.side(deployed=deployed) for card, deployed in sides]
    icons = [icon for icon in Icon if any(icon in side.icons for side in printed)]
    charged = [Icon.PLACE_CHARGE] * any(side.ability for side in printed)
    special = [icon for icon in icons if icon not in GOODS] + charged
    return [(icon, _MEANINGS[icon]) for icon in dict.fromkeys(special)]
