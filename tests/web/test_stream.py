import re

from companion.games.commands import Roll
from companion.table.commands import Actor, Undo
from tests.web.games.space_base.situations import bot_game, replay, setup_for
from tests.web.games_in_progress import adjust, game_in_progress
from tests.web.test_access import sit
from web.regions import Renderer, assemble


def next_regions(stream):
    """Those of the stream's next update, and its size."""
    while not (text := next(stream).decode()).startswith("event: regions"):
        pass
    return dict(re.findall(r"^data: (\S+) (.*)", text, re.MULTILINE)), len(text.encode())


def test_a_page_kept_current_by_its_stream_equals_one_drawn_afresh(app, table, join):
    setup = setup_for("shroom-doom", 4)
    replay(table, setup)
    phone, sizes = join(), []
    sit(phone, 0)
    with phone.get("/live/phone?game=1") as response:
        stream = response.iter_encoded()
        shown = next_regions(stream)[0]
        for step, (command, _) in zip(range(90), bot_game(setup, seed=1)[1], strict=False):
            table.submit(command, Actor("Host"))
            changed, size = next_regions(stream)
            shown |= changed
            if isinstance(command, Roll):
                sizes.append(size)
            if step % 3 == 0:
                kept, app.extensions["renderer_of"] = app.extensions["renderer_of"], lambda game: Renderer()
                assert assemble(shown, "view") in phone.get("/play").text
                app.extensions["renderer_of"] = kept
    assert len(sizes) > 10
    assert max(sizes) < 8000


def test_the_screens_log_marks_what_no_longer_stands(table, host):
    game_in_progress(table, moves=12)
    table.submit(adjust(0), Actor("Host"))
    assert "log__undone" not in host.get("/screen").text
    table.submit(Undo(), Actor("Host"))
    assert host.get("/screen").text.count("log__undone") == 1
