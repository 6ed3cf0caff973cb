"""Whatever is sent to whichever route, the answer is never a 500, and a refusal changes nothing."""

import io
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.bots import play_out
from companion.games.catalogue import GAMES
from companion.table.commands import Actor, GoBack
from tests.web.games_in_progress import game_in_progress
from tests.web.test_access import every_route, sit, submit
from web.games.catalogue import PAGES
from web.guards import LARGEST_REQUEST

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    6,
    13,
    999,
    2**70,
    1.5,
    "",
    "1",
    "-1",
    "x" * 300,
    "\0",
    "<b>",
    [],
    {},
    [[]],
]
KEYS = [
    "seat",
    "game",
    "uid",
    "command",
    "type",
    "key",
    "die",
    "card",
    "sector",
    "names",
    "code",
    "before",
    "roll",
]
junk = st.recursive(
    st.sampled_from(ODD_VALUES) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=6,
)
VARIANTS = [(variant, seats[0]) for rules in GAMES.values() for variant, seats in rules.variants.items()]


def stored(table):
    return [table.database.rows(f"SELECT * FROM {name}") for name in ("games", "documents")] + [
        table.database.rows("SELECT count(*) FROM entries")
    ]


@pytest.fixture
def seated(table, host, quick_check_up):
    game_in_progress(table)
    sit(host, 0)
    return host


@settings(max_examples=8)
@given(
    body=junk | st.binary(max_size=30),
    query=st.dictionaries(st.sampled_from(KEYS), st.sampled_from(ODD_VALUES)),
)
def test_junk_sent_to_every_route(app, table, seated, body, query):
    sheets = ["log", "fix_die", "seat", *PAGES["space-base"].sheets]
    for method, path in [*every_route(app), *(("GET", f"/sheets/{name}") for name in sheets)]:
        before = stored(table)
        content = (
            {"data": body, "content_type": "application/json"} if isinstance(body, bytes) else {"json": body}
        )
        with seated.open(path, method=method, query_string=query, **content) as answer:
            assert answer.status_code < 500, path
        if answer.status_code >= 400 or method == "GET":
            assert stored(table) == before, path


@pytest.mark.parametrize("content", [b"", Random(0).randbytes(200), 'id,name\n\0,é"'.encode()], ids=range(3))
def test_junk_uploaded_to_every_route(app, table, seated, content):
    for path in (path for method, path in every_route(app) if method == "POST"):
        before = stored(table)
        files = {field: (io.BytesIO(content), "upload.csv") for field in ("backup", "file")}
        status = seated.post(path, data=files).status_code
        assert status < 500, path
        if status >= 400 or "restore" in path or "import" in path:
            assert stored(table) == before, path


def mangled(value, chance):
    """A copy with one part, at any depth, replaced or left out."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return deepcopy(chance.choice(ODD_VALUES))
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mangled(value[key], chance)
    return copy


@pytest.mark.parametrize(("variant", "players"), VARIANTS)
def test_each_command_of_a_game_mangled(table, host, variant, players):
    table.database.rows("PRAGMA synchronous = OFF")
    game = game_in_progress(table, ("Amber", "Teal")[:players], moves=0, variant=variant)
    for seat in range(players):
        sit(host, seat)
    chance, refused = Random(2), 0
    for (command, _), _ in zip(play_out(game.rules, Random(1)), range(70), strict=False):
        good = command.model_dump(mode="json")
        for _ in range(3):
            before = table.snapshot.game
            status = submit(host, mangled(good, chance)).status_code
            if status == 200:
                assert host.get("/play").status_code == 200
                table.submit(GoBack(entry=before.recent[0].id), Actor("Host"))
            else:
                assert status < 500
                assert table.snapshot.game is before
                refused += 1
        assert submit(host, good).status_code == 200
    assert refused > 50


@pytest.mark.parametrize(
    "body", ["[" * 10**5, '{"uid": "\\ud800"}', " " * (LARGEST_REQUEST + 1)], ids=range(3)
)
def test_deep_broken_and_oversized_json_is_refused(seated, body):
    assert seated.post("/commands", data=body, content_type="application/json").status_code in (400, 413)
