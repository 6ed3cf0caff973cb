"""Every threshold that judging applies. All else is fitted, by `models.training.fit`.

The probabilities are the judges' own. They were chosen on rendered tables left out of the fit.
"""

SURE_FACE = 0.96
"""A face less likely than this is doubted."""
SURE_KIND = 0.95
SURE_DIE = 0.9
"""A die less likely than this to be one is doubted."""
POSSIBLE_DIE = 0.15
"""Something likelier than this to be a die, but not likely, casts doubt on the whole picture."""
WORTH_A_SECOND_LOOK = 0.02
"""Something less likely than this to be a die is dropped after one pass."""
COCKED = 0.5
HIDDEN = 0.3
"""The face network's own probability that something covers the face."""
PLAUSIBLE = 0.004
"""A reading less likely than this is not offered as a runner-up."""

PLAINLY_SEEN = 0.97
"""Pips or a blank that the face network is this sure of are compared with no picture, which saves time.

They also outweigh one answer that says otherwise.
"""
WHITENED = 0.7
"""A face whose darkest colour is brighter than this may be mirroring the lamp."""
BLINDED = 0.96
"""A face as white as this is clipped, and may be hiding anything."""
NO_INK = 6
"""In pixels of an ink map. A single pip has about 25."""
TOO_DARK = 36
"""A picture with nothing brighter than this, out of 255, cannot be trusted to show every die."""

WRONG_COUNT = 0.05
"""How likely a throw is to hold the wrong number of a kind, against the right number."""
ANY_COLOUR = 6.0
"""The least log odds that a die is of a kind which comes in any colour."""
UNSEEN_SIZES = (0.75, 1.3)
"""How much smaller and larger than the taught kinds an untaught one may be."""

SAME_SYMBOL = 0.5
OTHER_SYMBOL = 0.02
"""Two pictures likelier than the first show the same symbol. Less likely than the second, they do not."""
