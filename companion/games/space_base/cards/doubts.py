"""Our notes on doubtful cards, as sentences. Saved games and exported files hold the short notes."""

from companion.games.messages import Message, say
from companion.games.space_base.cards.card import Card

_SENTENCES = {
    "cost may be 7-9; deployed squares may be linked": say(
        "The cost may be 7 to 9, and the deployed squares may be linked."
    ),
    "deployed VP may be 4": say("The deployed side may pay 4 VP."),
    "name may be misspelt": say("The name may be misspelt."),
    "station squares may be separate": say("The station's squares may be separate."),
    "used with 6-7 players; name and rewards not known": say(
        "It is used with 6 or 7 players. We know neither its name nor its rewards."
    ),
    "VP not known": say("We do not know its VP."),
    "VP not known; may be ongoing": say("We do not know its VP, or whether its effect is ongoing."),
    "squares guessed; deployed side not known": say(
        "We guessed its squares, and do not know its deployed side."
    ),
    "squares and colour guessed": say("We guessed its squares and their colour."),
}


def doubt_of(card: Card) -> Message | str:
    """The owner's own notes stay as they were written."""
    return _SENTENCES.get(card.doubt, card.doubt)
