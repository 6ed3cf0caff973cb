"""From each stored format to the next."""

from companion.games.migrations import Json


def date_the_picks(state: Json) -> Json:
    for player in state["players"]:
        player["picks_due"] = [state["turn"]] * player.pop("owed")
        player["unconfirmed"] = False
        del player["gained"]
    return {**state, "last_played": None}


def remember_corrections(command: Json) -> Json:
    """Format 1 had no cost that lasted for one game."""
    return {**command, "remember": True} if command["type"] == "state-planet" else command
