"""What cardboard cannot give: advice, the shipyard, the computer's seat, hints and the story of the game."""

from web.games.space_base.coach.lines import phone_line, screen_line

__all__ = ["phone_line", "screen_line"]
