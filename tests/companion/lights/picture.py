"""`python -m tests.companion.lights.picture` redraws docs/signals.svg from the renderer."""

from html import escape
from pathlib import Path

from companion.lights import to_css
from companion.lights.key import signals

PATH = Path(__file__).parents[3] / "docs/signals.svg"
_PITCH, _ROW, _WIDTH = 22, 34, 720


def picture():
    key = signals(with_track=True)
    height = _ROW * len(key) + 20
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'font-family="system-ui, sans-serif" font-size="15">',
        f'<rect width="{_WIDTH}" height="{height}" rx="12" fill="#0b1020"/>',
    ]
    for row, (meaning, pixels) in enumerate(key):
        y = _ROW * row + 27
        dots = (
            f'<circle cx="{26 + _PITCH * place}" cy="{y}" r="8" fill="{to_css(pixel)}"/>'
            for place, pixel in enumerate(pixels)
        )
        lines.append(f'<g stroke="#2c3558">{"".join(dots)}</g>')
        lines.append(
            f'<text x="{34 + _PITCH * len(pixels)}" y="{y + 5}" fill="#f1f4ff">{escape(str(meaning))}</text>'
        )
    return "\n".join([*lines, "</svg>\n"])


if __name__ == "__main__":
    PATH.write_text(picture(), encoding="utf-8")
