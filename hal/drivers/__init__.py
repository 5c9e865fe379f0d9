"""The drivers that run on the Pi, and unchanged on the simulator's wires."""
