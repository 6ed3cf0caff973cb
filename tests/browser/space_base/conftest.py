import pytest

from tests.browser.space_base.players import enter_track, open_new_game, seat_everyone, start_game


@pytest.fixture
def pair(serve, device):
    """Two phones at the first roll of Shroom Doom, with no overrun in sight.

    Amber starts, with Fullerton in sector 6 and 2 credits. Coral has Ryumin in sector 1 and 3 credits.
    """
    table, names = serve(), ("Amber", "Coral")
    host = open_new_game(device, table.host_url)
    enter_track(host, [0])
    start_game(host, names, "Shroom Doom")
    amber, coral = seat_everyone(host, names, lambda: device(table.join_url))
    for player, sector, ship in ((amber, 6, "Fullerton"), (coral, 1, "Ryumin")):
        player.draft(sector, ship)
        player.answer("forecast", 1)
    return amber, coral
