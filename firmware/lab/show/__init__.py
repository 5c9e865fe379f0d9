"""Results as tables, charts, pictures and files."""
