import pytest
from flask import Flask
from jinja2 import DictLoader

from web.regions import Renderer, assemble, region, whole

_MACROS = """
{% macro page(title) %}{{ drew("page") }}<h1>{{ title }}</h1><!--score--><!--absent-->{% endmacro %}
{% macro score(points) %}{{ drew("score") }}<b>
  {{ points }}</b>{% endmacro %}
"""


@pytest.fixture
def drawn():
    """The macros that have been called."""
    app, calls = Flask(__name__), []
    app.jinja_loader = DictLoader({"page.html": _MACROS})
    app.jinja_env.globals["drew"] = lambda name: calls.append(name) or ""
    with app.test_request_context():
        yield calls


def page(title, points):
    return {"view": region("page.html", "page", title), "score": region("page.html", "score", points)}


def test_a_region_is_drawn_again_only_when_its_view_differs(drawn):
    renderer = Renderer()
    pages = [renderer.render(page("Amber", [points]), "view", str) for points in (1, 1, 2)]
    assert drawn == ["page", "score", "score"]
    assert assemble(pages[-1], "view") == "<h1>Amber</h1><b> [2]</b>"


def test_a_whole_template_is_drawn_each_time(drawn):
    renderer, texts = Renderer(), iter(["one", "two"])
    regions = page("Amber", 1) | {"score": whole("any.html")}
    scores = [renderer.render(regions, "view", lambda _: next(texts))["score"] for _ in range(2)]
    assert scores == ["one", "two"]


def test_a_name_can_neither_open_a_slot_nor_end_a_line_of_the_stream(drawn):
    regions = Renderer().render(page("<!--view-->\ndata: \u2028", 1), "view", str)
    assert assemble(regions, "view") == "<h1>&lt;!--view--&gt; data: </h1><b> 1</b>"
