"""Whether a window can be opened here. Loads no graphics library."""

import os
import sys


def has_desktop() -> bool:
    if sys.platform in ("win32", "darwin"):
        # These always have a desktop, but someone who came in by SSH cannot see it.
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
