"""The cabinet's state, and what may be done to it. It knows no button and no sentence."""
