"""The pages: they show views and submit commands, and hold no rule."""
