"""What pages may show, with a ready-made command behind every button."""
