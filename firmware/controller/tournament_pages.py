"""Tournaments in words: the standings, the winner, and those who won before."""

from firmware.cabinet.tournament import Tournament, TournamentState
from firmware.controller.view import Page, Table
from firmware.words import Words

ROWS = 5


def time_left(tournament: Tournament, words: Words) -> str:
    if not tournament.minutes_left:
        return words.say("The last turn is being played.")
    return words.plural("{n} minute left.", "{n} minutes left.", tournament.minutes_left)


def standings_table(tournament: Tournament, words: Words) -> Table | None:
    """Returns the leading places, or None until someone has had a turn."""
    rows = tuple(
        (str(tournament.place_of(each.name)), each.name, words.short_money(each.score))
        for each in tournament.standings[:ROWS]
    )
    return Table(rows, ("", words.say("Player"), words.say("Play money"))) if rows else None


def winner_page(state: TournamentState, words: Words) -> Page | None:
    """Returns the final standings, while the latest tournament is celebrated."""
    tournament = state.finished
    if not (tournament and tournament.standings):
        return None
    winners = tournament.leaders
    if len(winners) == 1:
        line = words.say("{name} wins the tournament!", name=winners[0])
    else:
        line = words.say("{names} share the tournament!", names=words.listed(winners[:ROWS]))
    return Page(words.say("Tournament"), (line,), standings_table(tournament, words))


def past_winners_page(state: TournamentState, words: Words) -> Page | None:
    rows = tuple((each.day, each.name, words.short_money(each.cents)) for each in state.winners[:ROWS])
    headings = words.say("Night"), words.say("Winner"), words.say("Play money")
    return Page(words.say("Tournament winners"), table=Table(rows, headings)) if rows else None
