"""Each star core's name, and its rule in our words."""

from companion.games.great_expanse.state import Core
from companion.games.messages import say

CORES = {
    Core.CHAOTIC: (
        say("Chaotic Star"),
        say(
            "Once your planet is down, and before Phase Two, you may move one Life marker, whoever owns it."
            " Life must cost as many resources on both planets, and the move cannot make a Species."
        ),
    ),
    Core.DYNAMIC: (
        say("Dynamic Star"),
        say("A new planet also pays the resource shown on its side of the Star."),
    ),
    Core.RED_DWARF: (
        say("Red Dwarf"),
        say(
            "After seeing the two planets you drew, you may pay one resource to put both on the Reserve, in"
            " either order, and draw two that you must accept. Once a turn, while the bag has planets."
        ),
    ),
    Core.BLUE_GIANT: (
        say("Blue Giant"),
        say(
            "With your new planet, you may do one of two things: send a Life marker home, paying its owner "
            "as many resources as Life costs there, or discard a Space tile for three resources."
        ),
    ),
}
