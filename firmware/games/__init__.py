"""Pure rules: no clock, disk, pins or pygame, and randomness is passed in."""
