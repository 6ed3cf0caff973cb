from hypothesis import given
from hypothesis import strategies as st

from companion.games.commands import Roll
from companion.table.commands import Actor, Undo
from tests.web.games.space_base.situations import bot_game, replay, setup_for
from tests.web.games_in_progress import adjust, game_in_progress
from tests.web.test_access import sit
from web.patches import Patcher


def patched(old, patch):
    """What live.js does."""
    pieces, new = old.split("<"), []
    for step in patch.split("<"):
        if step.startswith("+"):
            new.append(step[1:])
        else:
            first, count = map(int, step[1:].split(","))
            new += pieces[first : first + count]
    return "<".join(new)


@given(
    st.lists(st.lists(st.sampled_from(["<p>", "\n </div>", "=0,1", "+", "<a long piece>", "<"]), min_size=1))
)
def test_patches_rebuild_each_page(pages):
    patcher, shown = Patcher(), ""
    for page in map("".join, pages):
        if patch := patcher.patch(page):
            shown = patched(shown, patch)
        assert shown.split() == page.split()


def events_to_the_view(stream):
    """The stream's next events by name, and their size."""
    events, size = {}, 0
    while "view" not in events:
        text = next(stream).decode()
        name, *data = text.removesuffix("\n\n").split("\n")
        events[name.removeprefix("event: ")] = "\n".join(line.removeprefix("data: ") for line in data)
        size += len(text.encode())
    return events, size


def test_a_phone_gets_the_whole_page_and_then_its_total_and_what_changed(table, join):
    setup = setup_for("shroom-doom", 4)
    replay(table, setup)
    phone = join()
    sit(phone, 0)
    sizes, totals = [], 0
    with phone.get("/live/phone?game=1") as response:
        stream = response.iter_encoded()
        shown = patched("", events_to_the_view(stream)[0]["view"])
        for _, (command, _) in zip(range(90), bot_game(setup, seed=1)[1], strict=False):
            before = table.snapshot.game.total(0)
            table.submit(command, Actor("Host"))
            events, size = events_to_the_view(stream)
            shown = patched(shown, events["view"])
            if table.snapshot.game.total(0) != before:
                assert list(events)[-2:] == ["total", "view"]
                assert events["total"] in shown
                totals += 1
            if isinstance(command, Roll):
                sizes.append(size)
    with phone.get("/live/phone?game=1") as again:
        assert patched("", events_to_the_view(again.iter_encoded())[0]["view"]) == shown
    assert totals > 5
    assert sum(sizes) / len(sizes) < 4000


def test_the_screens_log_marks_what_no_longer_stands(table, host):
    game_in_progress(table, moves=12)
    table.submit(adjust(0), Actor("Host"))
    assert "log__undone" not in host.get("/screen").text
    table.submit(Undo(), Actor("Host"))
    assert host.get("/screen").text.count("log__undone") == 1
