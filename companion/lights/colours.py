"""The palette, as a screen would show it. The strip corrects for its own response."""

Pixel = tuple[int, int, int]
Pixels = tuple[Pixel, ...]
Layer = list[Pixel | None]
"""`None` lets through whatever lies beneath."""

OFF = (0, 0, 0)
RESTING = (30, 50, 110)
WHITE = (255, 255, 255)
YELLOW = (255, 210, 0)
GREEN = (0, 255, 70)
BLUE = (40, 110, 255)
PINK = (255, 60, 190)
ORANGE = (255, 90, 0)
RED = (255, 0, 0)
VIOLET = (170, 70, 255)
CYAN = (0, 240, 255)


def dimmed(pixel: Pixel, level: float) -> Pixel:
    red, green, blue = pixel
    return round(red * level), round(green * level), round(blue * level)


def to_css(pixel: Pixel) -> str:
    return "#" + bytes(pixel).hex()
