"""The blackjack engine, shared by the cabinet and the lab."""
