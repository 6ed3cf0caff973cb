"""The pages and sheets that keep the campaign, the cards and the tracks."""

from types import SimpleNamespace

from companion.games.space_base.cards.doubts import doubt_of
from web.games.space_base.library import campaign, cards, editor, entering, prompts, sharing, tracks
from web.games.space_base.site import blueprint

_FOR_TEMPLATES = SimpleNamespace(
    doubt=doubt_of,
    editor_data=editor.editor_data,
    new_cards=entering.NewCards.of,
    story_request=prompts.story_request,
    conflict=prompts.conflict,
    asks_for_cards=prompts.asks_for_cards,
)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(saga=_FOR_TEMPLATES))

__all__ = ["campaign", "cards", "entering", "prompts", "sharing", "tracks"]
