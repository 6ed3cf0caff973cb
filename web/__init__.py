"""The pages: they show views and submit commands, and hold no rule."""

import mimetypes

# Windows takes these from its registry, where other programs change them, and browsers then refuse the files.
for _suffix, _type in {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _suffix)
