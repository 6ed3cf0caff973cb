"""A seat's chance of winning, by a network that was fitted by self-play."""
