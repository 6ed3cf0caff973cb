"""The levels at which the reader keeps, doubts or trusts what it sees. Geometry's lie beside their code.

Most are the classifiers' probabilities, whose errors at each level the fit reports on tables left out.
"""

# Which finds are kept, before any is classified

FAINTEST = 0.12
"""The detector's score below which a place is not looked at."""
PROMISING = 0.45
"""What the detector scores this highly gets a second look, whatever the face network found."""
STRONG = 0.6
"""What it scores this highly is no mere part of a larger find."""
CLEAR_FIND, LIKELY_FIND, NO_FIND = 0.95, 0.5, 0.06
"""Levels of `Detection.plausibility`: enough to measure others by, to displace them, and to be kept."""
SAME_TOP = 0.55
"""Two top faces whose middles are nearer than this many sides are one."""
INSIDE = 0.75
"""A box with this share of its area in another is the same thing, or a part of it."""
BLEND = 0.55
"""A weak find with this share of its area in better ones is made of their sides."""
A_TOP_FACE = 0.1
"""Unless the face network gives less than this for no die: a small die may lie behind a large one."""
UNCHANGED = 0.9
"""A find that correlates this well with another picture of its place, such as the empty tray, is the same."""
PIPS_AT_RISK = 0.66
"""If the picture's edge crosses this middle share of a face, it may hide a pip."""
PRINT_AT_RISK = 0.8
"""If it crosses this share, it may cut a symbol, so the die is no example. The rest is a rounded edge."""
MOSTLY_IN_VIEW = 0.7
"""With less of its box in the picture, any corner of a thing would pass for a die that the edge cuts."""
UNSEEN_SIZES = (0.75, 1.3)
"""How much smaller than the largest known kind an unseen one may be, and larger than the smallest."""
CAMERA_UNMOVED = (0.7, 1.5)
"""Dice further than this from their taught size are looked for again, at every scale."""

# What is doubted

SURE_FACE, SURE_KIND = 0.92, 0.92
"""A face or a kind less likely than this is doubted. Higher levels doubt more, and catch little more."""
SURE_DIE = 0.9
"""A die less likely than this to be one is doubted."""
POSSIBLE_DIE = 0.15
"""Something likelier than this to be a die, but not likely, casts doubt on the whole picture."""
WORTH_A_SECOND_LOOK = 0.02
"""Something less likely than this to be a die is dropped after one pass."""
MISSED_TWICE = 0.85
"""Where a second look finds nothing, a change in the tray must be this like a die to cast doubt."""
SETTLED = 0.98
"""A reading less likely than this gets a second look, though it would pass as sure."""
NO_PIPS = 0.1
"""Among ordinary dice, a face less likely than this to have pips gets a second look only to be ruled out."""
COCKED, MAYBE_COCKED = 0.5, 0.1
"""A die likelier than the first to be cocked is doubted. Likelier than the second, it gets a second look."""
HIDDEN = 0.3
"""The face network's own probability that something covers the face."""
PLAUSIBLE = 0.004
"""A reading less likely than this is not offered as a runner-up."""
WHITENED = 0.7
"""A face whose darkest colour is brighter than this may be mirroring the lamp."""
WASHED_OUT = 0.8
"""A taught plastic this white in the middle, and `GLARING` too, may have lost its middle pip."""
BLINDED = 0.96
"""A face as white as this is clipped, and may be hiding anything."""
TOO_DARK = 36
"""A picture with nothing brighter than this, out of 255, cannot be trusted to show every die."""

# What a game's description counts for

WRONG_COUNT = 0.05
"""How likely a throw is to hold the wrong number of a kind, against the right number."""
ANY_COLOUR = 6.0
"""The least log odds that a die is of a kind which comes in any colour."""

# Taught examples

PLAINLY_SEEN = 0.97
"""Pips or a blank that the face network is this sure of are compared with no picture, which saves time.

They also outweigh one answer that says otherwise.
"""
MISTAKABLE = 0.1
"""But they are compared if the network gives them this much on any example of another face."""
BARE, PLAIN_SYMBOL = 0.9, 0.9
"""An example that the network is this sure is a blank, or a symbol, is one, whatever it is called."""
NO_SYMBOL = 0.25
"""A `blankness` that only one rendered symbol in fifty reaches."""
SAME_SYMBOL, OTHER_SYMBOL = 0.5, 0.02
"""Two pictures likelier than the first show the same symbol. Less likely than the second, they do not."""
SURE_MATCH = 0.96
"""An example this likely to show another face's symbol may be reported as mislabelled."""
ALIKE_KIND, OTHER_KIND = 0.2, 0.99
"""An example this likely to be of another kind is reported as alike, and as mislabelled."""
GLARING = 0.3
"""A whitened example this much lighter than most of its kind, in log brightness, is called unclear."""
SIZES_OF_A_KIND = 1.6
"""The most that perspective sets two dice of one photo apart in size."""
SMALLEST_FACE = 30
"""In pixels. Numerals on a smaller one blur together."""
