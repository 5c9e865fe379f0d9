"""The books' identity: sixteen hex digits. The first half names the cabinet, and the second the line of its history.

A restore that cannot see all that has happened since its backup begins a new line. The state's `origins` hold the
lines that the books grew out of, each with the commit at which they left it. Books know everything that a backup
holds only if it was made earlier on their own line, or on one of those.
"""

import os

_HALF = 8


def new_identity(earlier: str = "") -> str:
    """That of a new cabinet, or of a new line for the cabinet of an `earlier` identity."""
    digits = os.urandom(_HALF).hex().upper()
    return (cabinet_of(earlier) or digits[:_HALF]) + digits[_HALF:]


def cabinet_of(identity: str) -> str:
    return identity[:_HALF]
