"""Everything that knows an older format. Old books are only ever read, and copied into today's tables."""

from firmware.money.migrations.rows import copy_forward, read_head

__all__ = ["copy_forward", "read_head"]
