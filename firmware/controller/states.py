"""The states that more than one table names."""

ATTRACT = "attract"
MENU = "menu"
BALANCE = "balance"
HELP = "help"
GAMES = "games"
RESULT = "result"
PAYING = "paying"
GOODBYE = "goodbye"

TILT = "tilt"
ATTEND = "service.attend"
SERVICE = "service.menu"
COIN_TEST = "service.coin-test"
HOPPER_TEST = "service.hopper-test"
SWITCH_TEST = "service.switch-test"
LOCKED = "service.locked"  # leaving the service menu: the visit takes over again

WITH_MAIN_MENU = (ATTRACT, MENU, BALANCE, HELP, RESULT, GOODBYE)
