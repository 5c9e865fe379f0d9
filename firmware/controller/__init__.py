"""The state machine: one event in; a view and device commands out."""
