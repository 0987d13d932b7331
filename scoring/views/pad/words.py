"""All that the pad's scripts say. They fill in the placeholders themselves."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scoring.engine.codec import Json
from scoring.wording.rules import TABLE_WORDS
from scoring.wording.sentences import SENTENCES

# The refusals and doubts that static/counter.js finds by itself.
COUNTERS_CODES = (
    *("too-many-points", "too-heavy", "odd-tranque", "once-a-hand", "multiplier-needs-win"),
    *("unusually-high", "won-nothing", "bonus-without-going-out"),
    *("not-in-tens", "pays-one", "in-tens"),
)


def pad_words() -> Json:
    return _of_the_sheet() | _of_a_hand() | _of_sending() | _of_the_end() | _of_quick_games()


def _of_the_sheet() -> Json:
    return {
        "toTarget": _("To %(target)s points"),
        "inTens": _("To %(target)s, in tens"),
        "inARow": _("%(target)s hands in a row"),
        "needs": [ngettext("needs %(number)s", "needs %(number)s", n) for n in (1, 2)],
        "opens": pgettext("side", "opens"),
        "playerOpens": _("%(name)s opens"),
        "won": pgettext("side", "won"),
        "absent": pgettext("side", "absent"),
        "sheetCaption": _("The points of each hand, and the running total"),
        "correctHand": _("Correct hand %(number)s"),
        "whoOpens": _("Who opens?"),
        "seatsInOrder": _("Seats go in playing order."),
        "inOrder": _("In playing order:"),
        "handsGoHere": _("The hands go here. Tap one to correct it."),
        "more": _("Menu"),
        "close": _("Close"),
        "cancel": _("Cancel"),
        "done": _("Done"),
        "undo": _("Undo"),
    }


def _of_a_hand() -> Json:
    return {
        "keypad": _("Keypad"),
        "erase": _("Erase"),
        "points": _("Points of the hand"),
        "whoWon": _("Who won the hand"),
        "typeFirst": _("Type the points first, then tap who won them."),
        "tapWinner": _("Tap who won"),
        "inTensHint": _("Type what the hand pays, or tap Pips."),
        "breaksRun": _("Breaks the run"),
        "runBroken": _("Run broken by %(side)s: back to 0"),
        "back": _("Back"),
        "pointsFor": _("%(points)s for %(side)s"),
        "endsGame": _("That ends the game."),
        "tranque": _("Tranque"),
        "asPoints": _("Points"),
        "count": pgettext("pad tab", "Pips"),
        "tiles": pgettext("pad tab", "Tiles"),
        "tapHalves": _("Tap the two halves of each tile."),
        "otherHalf": _("Now its other half."),
        "void": pgettext("hand", "Void"),
        "voidHand": _("Void hand: nobody scores"),
        "voidHasNoPoints": _("A void hand has no points. Erase them, or tap a side."),
        "extras": pgettext("pad key", "Extras"),
        "opener": pgettext("pad key", "Opener"),
        "inThisHand": _("In this hand"),
        "foul": _("Foul: %(name)s"),
        "questions": {"opener": _("Who opened?"), "closer": _("Who closed?")},
        "whoWentOut": _("Who went out?"),
        "dominoBy": _("Dominó by %(name)s"),
        "pipsLeft": _("The pips that each player has left"),
        "pipsOf": _("Type the pips that %(name)s has left."),
        "nextPlayer": _("Next: %(name)s"),
        "save": _("Score it"),
        "asWritten": _("Record the points as written"),
        "signedSo": _("If the sheet was signed like this, record its points:"),
        "yesRight": _("Yes, that is right"),
        "mendIt": _("Change it"),
        "correcting": _("Hand %(number)s: type its points, and tap who won."),
        "correctingWinner": _("Hand %(number)s: tap who won it."),
        "deleteHand": _("Delete the hand"),
        "wouldEndEarlier": _(
            "With this change the game would end at hand %(end)d, but more hands follow it. "
            "Delete or correct those first."
        ),
        "affectsHand": _("This change affects hand %(number)s. Correct that one first."),
        "cannotBe": _("This hand cannot be scored on this sheet."),
        "sentences": {code: str(SENTENCES[code]) for code in COUNTERS_CODES},
    }


def _of_sending() -> Json:
    return {
        "provisional": _("Provisional"),
        "unsent": _("not sent"),
        "notSaved": _("Not saved: %(change)s"),
        "changes": {
            "add": "%(hand)s",
            "change": _("hand %(number)s as %(hand)s"),
            "delete": _("deleting hand %(number)s"),
            "undo": _("undoing the last change"),
            "opener": _("who opens"),
            "names": _("the names"),
            "rules": _("the rules"),
        },
        "lookAtSheet": _("Look at the sheet. If yours is still missing, send it again."),
        "handIsGone": _("That hand has since been changed or deleted."),
        "reason": _("Reason for the change"),
        "saveChange": _("Save"),
        "sendAgain": _("Send it again"),
        "discard": _("Discard"),
        "discardGame": _("Discard all that this phone has not sent of this game?"),
        "obstacles": {
            "login": _("Your session has ended. What you score is kept until you log in."),
            "gone": _("This game is gone, or your session has ended. Nothing can be sent."),
            "other": _("The server does not take this game now. It is kept on this phone."),
        },
        "revoked": _("This link does not open this table. Ask at the desk."),
        "logIn": _("Log in"),
        "earlierGame": _("Something in the game before was not saved, and this one waits for it."),
        "look": _("See it"),
        "notStored": _("This browser stores nothing. Keep the page open until all is sent."),
        "menuOffline": _("No connection. You can go on scoring; the rest needs one."),
    }


def _of_the_end() -> Json:
    return {
        "gameOver": _("Game!"),
        "gameTo": _("Game to %(side)s"),
        "draw": pgettext("game result", "A draw"),
        "nobodyCame": _("Nobody came"),
        "against": _("against %(sides)s"),
        "inHands": [ngettext("in %(number)s hand", "in %(number)s hands", n) for n in (1, 2)],
        "today": _("Games today: %(tally)s"),
        "pollona": _("¡Pollona!"),
        "pollonas": [ngettext("%(number)s pollona", "%(number)s pollonas", n) for n in (1, 2)],
        "byTheClock": _("Stopped by the clock"),
        "forfeit": _("Forfeit"),
        "corrected": _("Result corrected"),
        "provisionalResult": _("Provisional: not sent yet"),
        "again": pgettext("game", "Another"),
        "share": _("Share"),
        "pictureSaved": _("The picture is saved in your downloads."),
        "seeSheet": _("See the sheet"),
        "seeResult": _("See the result"),
    }


def _of_quick_games() -> Json:
    return {
        "scoreNow": _("Score now"),
        "worksOffline": _("It works with no signal, and sends your games when it can."),
        "heldGames": _("Games on this phone"),
        "notHeld": _("That game is not on this phone. Open it when you have a connection."),
        "logInToSend": _("A club's game has hands waiting. Open it and log in to send them."),
        "needsYou": _("something was not saved"),
        "inPlay": pgettext("a game on the phone", "in play"),
        "noFrontPage": _("The front page needs a connection. You can keep score here."),
        "frontPage": _("Front page"),
        "setUp": _("Players, rules and names"),
        "rename": _("Change the names"),
        "players": _("Players"),
        "tables": {table: str(label) for table, label in TABLE_WORDS.items()},
        "rules": _("Rules"),
        "playTo": _("Play to"),
        "badTarget": _("Play to: write a whole number from 1 to %(most)s."),
        "sameNames": _("Two sides would have the same name. Change one."),
    }
