"""The name under which each piece of figures is stored. A card's name comes last, so it may hold a slash."""

LAYOUT = "layout"


def location(name: str) -> str:
    return f"location/{name}"


def level(name: str, number: int) -> str:
    return f"level/{number}/{name}"


def space(name: str, number: int, task: bool) -> str:
    return f"{'task-space' if task else 'space'}/{number}/{name}"


def task(name: str) -> str:
    return f"task/{name}"


def founder(name: str) -> str:
    return f"founder/{name}"


def hazard(hardcore: bool, low: int) -> str:
    return f"hazard/{_side(hardcore)}/{low}"


def trackers(hardcore: bool) -> str:
    return f"trackers/{_side(hardcore)}"


def _side(hardcore: bool) -> str:
    return "hardcore" if hardcore else "normal"
