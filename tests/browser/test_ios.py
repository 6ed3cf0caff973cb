"""What Safari on iOS demands of a page that speaks or keeps the screen on. Chromium is held to the same."""

from random import Random

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import GAMES
from companion.table.commands import Actor
from tests.browser.pages import TV, insecure
from tests.serving import eventually

_STRICT_SPEECH = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
window.heard = [];
let unlocked = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    ["Albert", "speech.synthesis.voice.Albert"], ["Burbujas", "speech.synthesis.voice.Bubbles"],
    ["Eddy", "eloquence.en-GB.Eddy"], ["Daniel", "voice.compact.en-GB.Daniel"],
  ].map(([name, id]) => ({ name, voiceURI: `com.apple.${id}`, localService: true,
    default: true, lang: "en-GB" })),
  cancel() {},
  speak({ text, voice }) {
    unlocked ||= window.event?.type === "click";
    if (unlocked && text) heard.push([text, voice.name]);
  },
} });
"""
_CALL_OUT = """text => {
  const view = document.querySelector("[data-speak]").parentElement;
  view.appendChild(document.createElement("i")).dataset.say = text;
  for (let above = view; above; above = above.parentElement) above.dispatchEvent(new Event("redrawn"));
}"""
_KEEPS_AWAKE = """() => {
  const clip = document.querySelector("video");
  return clip && !clip.paused && !clip.muted && !clip.loop && !clip.srcObject
    && clip.videoWidth > 0 && clip.webkitAudioDecodedByteCount > 0;
}"""

_KEEPS_CHROMIUM_AWAKE = """() => {
  const clip = document.querySelector("video");
  return clip?.currentTime > 0 && !clip.paused && clip.muted
    && clip.offsetWidth * clip.offsetHeight > innerWidth * innerHeight / 5;
}"""


@pytest.fixture
def screen(live, device):
    rules = GAMES["space-base"]
    live.table.start(
        rules, rules.practice(next(iter(rules.variants)), ("Amber", "Teal"), Random(0)), Actor("Host")
    )
    page = device(insecure(live.join_url), TV)
    page.goto(insecure(f"{live.url}/screen"))
    return page


def test_elsewhere_the_screen_stays_on_with_no_tap_and_no_sound(screen):
    eventually(lambda: screen.evaluate(_KEEPS_CHROMIUM_AWAKE))


def test_after_a_reload_any_tap_brings_back_speech_and_keeps_the_screen_on(screen):
    screen.add_init_script(_STRICT_SPEECH)
    screen.reload()
    button = screen.locator("[data-speak]")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    screen.reload()
    expect(button).to_have_attribute("aria-pressed", "false")
    screen.mouse.click(1, 1)
    expect(button).to_have_attribute("aria-pressed", "true")
    screen.evaluate(_CALL_OUT, "Seven")
    assert ["Seven", "Daniel"] in screen.evaluate("heard")
    eventually(lambda: screen.evaluate(_KEEPS_AWAKE))
