import firmware.lab  # noqa: F401  (before NumPy, whose threads it limits)
