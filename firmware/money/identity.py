"""The books' identity: sixteen hex digits. The first half names the cabinet, and the second the line of its history.

A restore that cannot see all that has happened since its backup begins a new line. Books know everything that an
earlier backup holds only if the two have the same identity.
"""

import os

_HALF = 8


def new_identity(earlier: str = "") -> str:
    """That of a new cabinet, or of a new line for the cabinet of an `earlier` identity."""
    digits = os.urandom(_HALF).hex().upper()
    return (cabinet_of(earlier) or digits[:_HALF]) + digits[_HALF:]


def cabinet_of(identity: str) -> str:
    return identity[:_HALF]
