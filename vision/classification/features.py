"""What each fitted classifier takes. Change anything here, and they must be fitted again.

A feature is a row, or a value, for each case, or else one value for all cases. The first has one for each.
"""

from typing import NamedTuple

from numpy.typing import ArrayLike


class ColourFeatures(NamedTuple):
    """Which `DieColour` is this plastic?"""

    plastic: ArrayLike
    scene: ArrayLike
    brightest_part: ArrayLike
    brightest_part_of_any_die: ArrayLike
    brightest_plastic: ArrayLike


class KindFeatures(NamedTuple):
    """Is this die of this kind?"""

    named_colour: ArrayLike
    taught_colour: ArrayLike
    can_show_it: ArrayLike
    size: ArrayLike
    kind: ArrayLike
    die: ArrayLike


class MatchFeatures(NamedTuple):
    """Do these two pictures show the same symbol?"""

    distance: ArrayLike
    network_odds: ArrayLike
    own_variance: ArrayLike
    other_variance: ArrayLike
    askew: ArrayLike
    several_turns: ArrayLike


class FaceFeatures(NamedTuple):
    """Does this die show this face of its kind?"""

    network_odds: ArrayLike
    match: ArrayLike
    best_rival: ArrayLike
    lead: ArrayLike
    embedding: ArrayLike
    face: ArrayLike
    die: ArrayLike


class PresenceFeatures(NamedTuple):
    """Is this detection a die?"""

    detector: ArrayLike
    nothing: ArrayLike
    classes: ArrayLike
    thorough: ArrayLike
    pixels: ArrayLike
    face_in_its_box: ArrayLike
    overlap: ArrayLike
    size_among_marked_dice: ArrayLike
    size_against_the_largest: ArrayLike
    peers: ArrayLike
    size_for_its_kind: ArrayLike
    size_against_the_smallest_kind: ArrayLike
    kind: ArrayLike
    has_kinds: ArrayLike
    pipped_only: ArrayLike
    lean: ArrayLike
    change: ArrayLike
    has_empty_tray: ArrayLike


class CockedFeatures(NamedTuple):
    """Is this die tilted?"""

    network_odds: ArrayLike
    lean: ArrayLike
    has_perspective: ArrayLike
    has_kinds: ArrayLike
    drop: ArrayLike
    drop_against_peers: ArrayLike
    shear: ArrayLike
    shear_against_peers: ArrayLike
    peers: ArrayLike
    overlap: ArrayLike
    blank: ArrayLike
    detector: ArrayLike
    thorough: ArrayLike


class MissedFeatures(NamedTuple):
    """Does this place, which differs from the empty tray, hold a die?"""

    change: ArrayLike
    brighter: ArrayLike
    recoloured: ArrayLike
    gap_to_a_die: ArrayLike


Features = (
    ColourFeatures
    | KindFeatures
    | MatchFeatures
    | FaceFeatures
    | PresenceFeatures
    | CockedFeatures
    | MissedFeatures
)

FEATURES: dict[str, type[Features]] = {
    "colour": ColourFeatures,
    "kind": KindFeatures,
    "match": MatchFeatures,
    "face": FaceFeatures,
    "presence": PresenceFeatures,
    "cocked": CockedFeatures,
    "missed": MissedFeatures,
}
"""By the name of the classifier."""
