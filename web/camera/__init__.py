"""The one page that turns a phone into the camera. Browsers lend a camera only over HTTPS."""
