"""Chromium, with what older browsers lack taken away."""

from playwright.sync_api import expect

from tests.browser.pages import insecure
from tests.browser.test_phone_camera import ready_to_roll

_IOS_15_0 = """
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete SubmitEvent.prototype.submitter;
delete HTMLFormElement.prototype.requestSubmit;
"""


def test_a_browser_that_is_too_old_is_told_so_in_its_language(live, device):
    page = device("about:blank", locale="es")
    page.add_init_script("delete String.prototype.replaceAll")
    page.goto(insecure(live.url))
    expect(page.locator("body")).to_have_text(
        "Este navegador es demasiado antiguo para la mesa. Actualízalo o usa otro dispositivo: "
        "hace falta iOS 15, Chrome 87 o Firefox 91."
    )


def test_an_iphone_on_ios_15_0_sits_down_sends_a_roll_and_opens_and_closes_a_sheet(live, device):
    ready_to_roll(live.table)
    page = device("about:blank")
    page.add_init_script(_IOS_15_0)
    page.goto(insecure(live.join_url))
    page.get_by_role("button", name=f"Sit as {live.game.rules.names[live.game.status.active]}").click()
    for die, face in enumerate("34"):
        page.locator(f"[name='dice.{die}.face'][value='{face}']").first.click()
    page.get_by_role("button", name="Blue 4").click()
    assert [die.face for die in live.game.dice] == ["3", "4"]
    expect(page.locator("#sheet")).to_be_in_viewport(ratio=1)
    page.mouse.click(5, 5)
    expect(page.locator("#sheet")).to_be_hidden()
