"""What the screen says after Leave."""

from collections.abc import Iterator

from firmware.controller.context import Context
from firmware.controller.game import net_sentence
from firmware.controller.scenes import Payout, Scene
from firmware.controller.view import Page
from firmware.money.cashier import Receipt
from firmware.money.records import Mode, PayoutRecord
from firmware.text import plural
from firmware.words import Words, phrase


def page(context: Context) -> Page:
    payout, farewell, last = own_payout(context), context.saved.farewell, context.saved.last
    title = "Paying out" if context.payouts.owed else f"Thanks for coming to {context.config.bar.name}"
    scene: Scene | None = Payout(payout.coins_out, payout.owed) if payout else None
    balances, remarks = "", []
    if farewell:
        receipt = farewell.receipt
        balances, remarks = _balances(receipt, context.words), [*_reckoning(receipt, context.words), *farewell.remarks]
    if claim := waiting_claim(context):
        title, scene = f"Claim {claim.claim}", None
        remarks.append(f"Tell the bar the number {claim.claim} to collect {plural(claim.owed, 'coin')}.")
    elif payout and payout.doubtful:
        remarks = [*remarks[:1], "If your tray is short, tell the attendant."]
    if farewell and farewell.finished_round and last and (game := context.games.get(last.game)):
        scene = game.page(context.for_game(game)).scene or scene
        remarks.insert(0, f"Last round: {net_sentence(last.net, context.words)}")
    return Page(title, tuple(filter(None, (balances, " ".join(remarks)))), scene=scene)


def own_payout(context: Context) -> PayoutRecord | None:
    """That of the visitor who left last."""
    farewell = context.saved.farewell
    visit = farewell.receipt.visit if farewell else context.cashier.visit.number - 1
    return next((each for each in context.payouts.book.records if each.visit == visit), None)


def waiting_claim(context: Context) -> PayoutRecord | None:
    payout = own_payout(context)
    return payout if payout and payout.claim and payout.owed else None


def _balances(receipt: Receipt, words: Words) -> str:
    bankk, game = words.money(receipt.bankk), words.money(receipt.balance)
    if receipt.mode is Mode.FREE:
        return words.say("Bankk® balance {bankk}. Game balance {game}.", bankk=bankk, game=game)
    return words.say("Game balance {game}.", game=game)


def _reckoning(receipt: Receipt, words: Words) -> Iterator[str]:
    """Says what the balance comes to, and why."""
    facts = {"coins": words.coins(receipt.coins), "transfer": words.money(receipt.given_back)}
    if receipt.over_cap:
        paid = phrase("That pays {coins}, the most for one visit.")
        unpaid = phrase("No coins are due: this cabinet gives no prizes.")
    elif receipt.over_pool:
        paid = phrase("That pays {coins}: the house has no more prizes to give for now.")
        unpaid = phrase("No coins are due: the house has no more prizes to give for now.")
    elif receipt.given_back:
        paid = phrase("That pays {coins}: the {transfer} from the Bankk® goes back.")
        unpaid = phrase("No coins are due: the {transfer} from the Bankk® goes back.")
    else:
        paid, unpaid = phrase("That pays {coins}."), phrase("No coins are due.")
    yield words.say(paid if receipt.coins else unpaid, **facts)
    if receipt.change and receipt.keeps_change:
        yield words.say("{amount} stays on the meter.", amount=words.money(receipt.change))
    elif receipt.change:
        yield words.say("The odd {amount} is less than a coin.", amount=words.money(receipt.change))
