"""What the players of either game do."""

from tests.browser.pages import TV


def tap(place, name):
    place.get_by_role("button", name=name).click()


def new_game(device, table, title):
    """The host's phone, at the game's set-up form."""
    phone = device(table.host_url)
    phone.goto(f"{table.url}/new")
    phone.get_by_role("link", name=title).click()
    return phone


def open_screen(device, table):
    screen = device(table.join_url, TV)
    screen.get_by_role("button", name="Use this as the table screen").click()
    return screen
