"""The camera, strip and buttons, kept in step with their settings, and the checks on them."""
