"""The pages. Each module has its `ROUTES`, and a template of the same name."""
