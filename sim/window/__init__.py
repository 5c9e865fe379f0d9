"""The virtual cabinet in a window, worked by keyboard and mouse."""
