"""What a game teaches the library."""

from companion.games.commands import Command
from companion.games.messages import RefusalError
from companion.games.space_base.cards.catalogue import practice_cards
from companion.games.space_base.cards.entry import CardEntry
from companion.games.space_base.model.commands import AdjustTable, Define, IdentifyCard, Prefer
from companion.games.space_base.model.saga import Mode
from companion.games.space_base.model.setup import SpaceBaseConfig, SpaceBaseLibrary, SpaceBaseSetup
from companion.games.space_base.model.state import SpaceBaseState
from companion.games.space_base.model.track import band_of
from companion.games.space_base.play.defining import describes_stand_in


def teaches(config: SpaceBaseConfig, command: Command, state: SpaceBaseState) -> bool:
    return isinstance(command, Define | IdentifyCard | Prefer | AdjustTable) or _ends_dealing(config, state)


def remember(
    config: SpaceBaseConfig, library: SpaceBaseLibrary, command: Command, state: SpaceBaseState
) -> SpaceBaseLibrary | None:
    learnt = _with_choice(config.setup, library, command)
    match command:
        case Define() if not describes_stand_in(command.card):
            learnt = _with_entry(library, command, state)
        case IdentifyCard() if (listed := library.all_cards.get(command.card)) and listed.missing:
            filled = (card for card in state.cards if card.id == listed.id)
            learnt = library.with_cards(listed.completed_from(card) for card in filled)
        case AdjustTable():
            pass
        case _ if _ends_dealing(config, state):
            campaign = learnt.campaign
            dealt = max(campaign.dealt, min(state.story, campaign.story))
            learnt = learnt.replace(campaign=campaign.replace(dealt=dealt))
    return None if learnt == library else learnt


def _with_choice(setup: SpaceBaseSetup, library: SpaceBaseLibrary, command: Command) -> SpaceBaseLibrary:
    if isinstance(command, Prefer):
        return library.replace(
            preferences={**library.preferences, setup.names[command.seat]: command.preference}
        )
    if not isinstance(command, AdjustTable):
        return library
    if command.track and not command.track.practice:
        library = library.with_tracks({band_of(len(setup.names)): command.track})
    # An old game that is taken up again must not turn back a campaign that has been played further.
    if command.story is not None and setup.story is None and command.story >= library.campaign.dealt:
        library = library.replace(campaign=library.campaign.at(command.story))
    return library


def _with_entry(library: SpaceBaseLibrary, entry: CardEntry, state: SpaceBaseState) -> SpaceBaseLibrary:
    if any(entry.card.id == invented.id for invented in practice_cards()):
        return library
    twins = entry.twins(state.cards)
    if twins and all(library.all_cards.get(twin.id) == twin for twin in twins):
        return library
    try:
        card = entry.among(library.all_cards, state.story)
        return library.with_cards([next((held for held in state.cards if held.id == card.id), card)])
    except RefusalError:  # the library has gained a card since the game began, and keeps it
        return library


def _ends_dealing(config: SpaceBaseConfig, state: SpaceBaseState) -> bool:
    """New cards have had their game once a round is played, so after a false start they are dealt again."""
    played = state.turn.number == len(state.seats) + 1 or bool(state.winners and state.turn.number)
    return (
        played
        and config.setup.mode is not Mode.BASE
        and config.campaign.dealt < state.story
        and config.setup.story is None
    )
