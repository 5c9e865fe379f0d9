"""Reads config.toml into typed settings."""
