"""Attract mode: the slides that take turns while nobody plays."""

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.effects import compare, games_changed
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import BIGGEST_WINS
from firmware.controller.machine import Row, Screens
from firmware.controller.scenes import Marquee
from firmware.controller.states import ATTRACT
from firmware.controller.tournament_pages import past_winners_page, winner_page
from firmware.controller.view import Page, Table
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.boards import ScoreScreens
from firmware.controller.visit.games import Games
from firmware.words import settings as setting_words

SLIDE_SECONDS = 8.0
MOST_CHANGES = 4


class AttractScreen:
    """Shows the welcome, the bar's own lines, each game's posters, and the boards."""

    def __init__(
        self, dialogue: Dialogue, cabinet: Cabinet, games: Games, advice: Advice, scores: ScoreScreens
    ) -> None:
        self._dialogue, self._rules, self._owner = dialogue, cabinet.house_rules, cabinet.saved.owner
        self._games, self._advice, self._scores = games, advice, scores
        self._tournaments = cabinet.saved.tournaments

    def screens(self) -> Screens:
        next_slide = Row((ATTRACT,), "next slide", after=SLIDE_SECONDS, action=self._dialogue.turn_page)
        return Screens({ATTRACT: self._page}, (next_slide,))

    def _page(self) -> Page:
        bar, words = self._rules.config.bar, self._dialogue.words
        welcome = Page(words.say("Welcome to {bar}", bar=bar.name), (self._advice.next_step(),), scene=Marquee())
        slides = [[welcome]]  # each with the pages that take turns there, lap by lap
        if bar.lines:
            slides.append([Page(bar.name, bar.lines)])
        for game in self._games.offered:
            slides += [[page] for page in game.attract_pages(self._games.context(game))]
            slides += self._scores.slides(game.boards())
        slides += self._scores.slides(BIGGEST_WINS.values())
        if past_winners := past_winners_page(self._tournaments, words):
            slides.append([past_winners])
        if winner := winner_page(self._tournaments, words):
            slides = [pages for slide in slides for pages in ([winner], slide)]
        if self._owner.happy:
            happy_hour = [self._happy_hour_page()]
            slides = [pages for slide in slides for pages in (happy_hour, slide)]
        lap, slide = divmod(self._dialogue.page_index, len(slides))
        return slides[slide][lap % len(slides[slide])]

    def _happy_hour_page(self) -> Page:
        rules, words, lines = self._rules, self._dialogue.words, [self._advice.next_step()]
        changed = (setting_words.row(words, each) for each in compare(rules.usual, rules.standing)[:MOST_CHANGES])
        rows = tuple((name, then, words.say("usually {value}", value=usual)) for name, usual, then in changed)
        games = filter(None, map(self._games.named, games_changed(rules.usual, rules.standing)))
        if any(wager.outcomes.return_percent >= 100 for game in games for wager in game.odds().values()):
            lines.insert(0, words.say("These prizes are for free play."))
        title = words.say("{name} is on!", name=words.say(rules.config.happy_hour.name))
        return Page(title, tuple(lines), Table(rows) if rows else None)
