"""Video poker on the cabinet."""
