"""The attendant's screens, behind the key."""
