import re

import pytest

from tests.web.messages import released_sentences, untranslated, used_messages
from web.languages import catalogue


@pytest.fixture(scope="module")
def used():
    return used_messages()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return set(re.findall(r"%\((\w+)\)", text))


def test_every_message_has_spanish(used):
    assert len(used) > 200
    assert [message.id for message in untranslated(used)] == []


def test_no_spanish_is_left_over(used):
    unused = [message for message in catalogue("es") if not used.get(message.id, message.context)]
    assert {forms(message.id)[0] for message in unused if message.id} - released_sentences() == set()


def test_whatever_a_release_may_have_stored_in_a_log_still_has_spanish():
    spanish = catalogue("es")
    assert len(released_sentences()) > 400
    assert [text for text in released_sentences() if not spanish.get(text)] == []


def test_spanish_keeps_the_fields_of_the_english():
    for message in filter(lambda message: message.id, catalogue("es")):
        for english, spanish in zip(forms(message.id), forms(message.string), strict=True):
            assert fields(spanish) - {"num"} == fields(english) - {"num"}, english


def test_the_browser_sets_the_language_until_the_phone_chooses(app):
    phone, spanish = app.test_client(), {"Accept-Language": "es-MX,es;q=0.9,en;q=0.8"}
    assert "Probar la demo" in phone.get("/", headers=spanish).text
    phone.post("/language", json={"language": "en"})
    assert "Try the demo" in phone.get("/", headers=spanish).text
    assert "Try the demo" in app.test_client().get("/", headers={"Accept-Language": "de"}).text


def test_pages_round_halves_as_people_do(app):
    drawn = app.jinja_env.from_string(
        "{{ 40.5|round|int }} {{ 41.5|round|int }} {{ 0.25|round(1) }} {{ -2.5|round|int }}"
    )
    assert drawn.render() == "41 42 0.3 -3"
