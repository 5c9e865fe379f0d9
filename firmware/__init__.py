"""What the cabinet decides and shows."""

__version__ = "0.3.0"
