"""Checks and shrinks an uploaded logo, in a process that ends afterwards and so gives its memory back."""

import subprocess
import sys

from firmware.errors import MoesError
from firmware.logo import clean_logo

PATIENCE = 60


def cleaned(upload: bytes) -> bytes:
    """The picture, saved afresh. Raises MoesError if it is none."""
    try:
        ended = subprocess.run([sys.executable, "-m", __name__], input=upload, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise MoesError("That picture takes too long to read. Save a smaller copy.") from None
    if ended.returncode:
        raise MoesError(ended.stdout.decode() or "That picture cannot be read. Save it as a PNG or JPEG.")
    return ended.stdout


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(clean_logo(sys.stdin.buffer.read()).content)
    except MoesError as error:
        print(error, end="")
        sys.exit(1)
