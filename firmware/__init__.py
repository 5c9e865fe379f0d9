"""What the cabinet decides and shows."""
