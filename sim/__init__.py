"""The simulated cabinet: virtual devices behind virtual wires."""
