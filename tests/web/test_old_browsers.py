import pytest

from tests.web.old_browsers import lacking_in_page, lacking_in_script, lacking_in_style, uses


def test_nothing_is_used_that_an_old_iphone_or_television_lacks():
    assert list(uses()) == []


@pytest.mark.parametrize(
    ("check", "lacking", "fine"),
    [
        (lacking_in_script, "form.requestSubmit();", "// not form.requestSubmit()"),
        (lacking_in_script, "AbortSignal.timeout(5)", "AbortSignal.timeout?.(5)"),
        (lacking_in_script, "structuredClone(trail.at(-1))", "JSON.parse(trail[0])"),
        (lacking_in_style, "a:has(b) { top: 0 }", "a:not(b) { top: 0 }"),
        (lacking_in_style, "a { color: color-mix(in srgb, red, blue) }", "a { transform: rotate(1deg) }"),
        (lacking_in_style, "a { height: 9dvh }", "a { height: 9vh; height: 9dvh }"),
        (lacking_in_style, "a { mask: none }", "a { -webkit-mask: none; mask: none }"),
        (lacking_in_page, '<i style="translate: {{ x }}px">', '<i style="left: {{ round(x) }}px">'),
    ],
)
def test_the_check_tells_a_use_from_its_remedy(check, lacking, fine):
    assert (bool(check(lacking)), check(fine)) == (True, [])
