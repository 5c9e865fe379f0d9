"""Calls the owner when the cabinet needs him."""
