"""The exact odds of blackjack, in NumPy alone, so that there is nothing to compile."""
