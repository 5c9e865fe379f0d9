"""What the visit's screens say."""

from collections.abc import Iterator

from firmware.cabinet.effects import compare, games_changed
from firmware.controller.context import Context
from firmware.controller.scenes import Marquee
from firmware.controller.states import BALANCE
from firmware.controller.view import Page, Table
from firmware.controller.visit import boards, shortcuts
from firmware.controller.visit.refusals import how_to_add_money, least_stake, refuse_game, takes_coins
from firmware.money.records import Mode
from firmware.words import phrase
from firmware.words import settings as setting_words


def _how_to_play(context: Context) -> str:
    config, words = context.config, context.words
    game = words.say(context.game.title)
    if not config.screen.enabled:
        sentence = phrase("Pull the lever to play {game}.") if config.panel.lever else phrase("Press 3 to play {game}.")
        return words.say(sentence, game=game)
    is_behind_check = config.panel.buttons == 4 and config.money.has_bankk and not context.cashier.has_credit
    if is_behind_check and context.state.visit != BALANCE:
        with_lever = phrase("Pull the lever to play {game}, or press {button} twice for other games.")
        without = phrase("Press 3 to play {game}, or press {button} twice for other games.")
    else:
        with_lever = phrase("Pull the lever to play {game}, or press {button} for other games.")
        without = phrase("Press 3 to play {game}, or press {button} for other games.")
    return words.say(
        with_lever if config.panel.lever else without, game=game, button=5 if config.panel.buttons > 4 else 1
    )


def _next_step(context: Context) -> str:
    game, words, has_credit = context.game, context.words, context.cashier.has_credit
    cost = game.cost(context.for_game(game))
    if has_credit and (refusal := game.refusal(context.for_game(game), cost)):
        return refusal
    if context.balance >= cost:
        return _how_to_play(context)
    if not (has_credit and takes_coins(context)):
        return how_to_add_money(context)
    coins, title = -((context.balance - cost) // context.config.money.coin_value), words.say(game.title)
    other = shortcuts.affordable_game(context)
    if not other:
        return words.plural("Insert {n} more coin for {game}.", "Insert {n} more coins for {game}.", coins, game=title)
    return words.plural(
        "Insert {n} more coin for {game}, or play {other} for {stake}.",
        "Insert {n} more coins for {game}, or play {other} for {stake}.",
        coins,
        game=title,
        other=words.say(other.title),
        stake=words.short_money(least_stake(other, context) or 0),
    )


def attract(context: Context) -> Page:
    start = Page(f"Welcome to {context.config.bar.name}", (_next_step(context),), scene=Marquee())
    slides = [[start]]  # each with the pages that take turns there, lap by lap
    if context.config.bar.lines:
        slides.append([Page(context.config.bar.name, context.config.bar.lines)])
    for game in context.offered_games:
        slides += [*([page] for page in game.attract_pages(context.for_game(game))), *boards.slides(context, game)]
    slides += boards.slides(context, None)
    if context.saved.owner.happy:
        happy_hour = [_happy_hour(context)]
        slides = [pages for slide in slides for pages in (happy_hour, slide)]
    lap, slide = divmod(context.navigation.page_index, len(slides))
    return slides[slide][lap % len(slides[slide])]


def _happy_hour(context: Context) -> Page:
    rules, words, lines = context.house_rules, context.words, [_next_step(context)]
    changed = (setting_words.row(words, each) for each in compare(rules.usual, rules.standing)[:4])
    rows = tuple(
        (setting_words.long_label(words, key), then, words.say("usually {value}", value=usual))
        for key, usual, then in changed
    )
    games = (context.games[key] for key in games_changed(rules.usual, rules.standing) if key in context.games)
    if any(wager.outcomes.return_percent >= 100 for game in games for wager in game.odds().values()):
        lines.insert(0, words.say("These prizes are for free play."))
    title = words.say("{name} is on!", name=context.config.happy_hour.name)
    return Page(title, tuple(lines), Table(rows) if rows else None)


def menu(context: Context) -> Page:
    return Page("What'll it be?", (_next_step(context),), scene=Marquee())


def balance(context: Context) -> Page:
    words = context.words
    rows = (
        (words.say("Bankk® balance"), words.money(context.bankk)),
        (words.say("Game balance"), words.money(context.balance)),
    )
    return Page(words.say("Your play money"), (_next_step(context),), Table(rows))


def games(context: Context) -> Page:
    words, rows = context.words, {}
    for game in context.offered_games[:7]:
        summary = phrase("Not offered for coins.") if refuse_game(game, context) else game.summary
        rows[game.id] = words.say(game.title), words.say(summary)
    rows[boards.SCORES] = boards.LISTING
    return Page(words.say("Games"), table=Table(tuple(rows.values()), options=tuple(rows)))


def result(context: Context) -> Page:
    game = context.games.get(context.saved.last.game) if context.saved.last else None
    return game.page(context.for_game(game)) if game else menu(context)


def help_page(context: Context) -> Page:
    """The chosen game first, then the money, then the other games."""
    others = [game for game in context.offered_games if game is not context.game]
    topics = [context.game, None, *others]
    game = topics[context.navigation.page_index % len(topics)]
    return game.rules_page(context.for_game(game)) if game else _money_help(context)


def _money_help(context: Context) -> Page:
    money, words, mode = context.config.money, context.words, context.cashier.purse.mode
    lines: list[str] = []
    if money.has_bankk and mode is not Mode.COINS:
        lines += _free_play_help(context)
    if mode is Mode.FREE:
        if takes_coins(context):
            lines.append(words.say("A coin ends free play, and your prize joins it as credit."))
    elif takes_coins(context) or mode is Mode.COINS or not money.has_bankk:
        lines += _coin_play_help(context)
    if money.cash:
        lines.append(words.say("Credit never times out. Less than a coin stays on the meter."))
    else:
        lines.append(words.say("Coins have no cash value. If you walk away, you are cashed out."))
    return Page(words.say("How the money works"), tuple(lines))


def _free_play_help(context: Context) -> Iterator[str]:
    money, words, limit = context.config.money, context.words, context.cashier.prize_terms.limit
    low, high = map(words.short_money, money.bankk)
    coin = words.short_money(money.coin_value)
    yield words.say("Free play: the Bankk® gives you {low} to {high} of play money.", low=low, high=high)
    yield words.say("Check it (1), transfer some to the game (2), then play (3).")
    if limit == 0:
        yield words.say("The house has no prizes to give just now, so free play is for fun.")
    elif limit is None:
        yield words.say("Leave (4) pays a coin for each {coin} that you win.", coin=coin)
    else:
        yield words.say(
            "Leave (4) pays a coin for each {coin} won, up to {coins}.", coin=coin, coins=words.coins(limit)
        )


def _coin_play_help(context: Context) -> Iterator[str]:
    money, words = context.config.money, context.words
    yield words.say(
        "Coin play: a coin is {coin} of credit, and Leave (4) pays it all.", coin=words.short_money(money.coin_value)
    )
    if money.top_prize != "none":
        yield words.say("No stake is offered that could win more than {coins}.", coins=words.coins(money.top_prize))
    if money.has_bankk and context.cashier.purse.mode is Mode.COINS:
        yield words.say("Once your credit is spent, Check (1) begins free play.")
