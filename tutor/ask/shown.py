"""The dice that a question says were seen."""

from itertools import takewhile

from engine import FACES, Bid, Cup, Rule
from tutor.ask.features import Sentence
from tutor.ask.mentions import Mention
from tutor.ask.reading import Lacking, Reading

MAX_DICE = 100


def dice_shown(said: Sentence, mentions: list[Mention], cups: bool) -> tuple[Cup, int | None]:
    """The dice that were seen, or else the bare count. They may be from several `cups`."""
    kinds = [mention.kind for mention in mentions]
    if any("each" in said.around(mention, 3)[0] for mention in mentions):
        raise Lacking("numbers")
    if kinds in ([], ["NUMBER"]):
        return (), mentions[0].number if kinds else None
    dice = tuple(die for mention in mentions for die in mention.dice)
    lone = sum(mention.kind == "NUMBER" and len(mention.dice) == 1 for mention in mentions) == 1
    stray = (lone and "CUP" in kinds) or {"BID", "FACE"} & {*kinds} or {*dice} - {*FACES}
    among = [one for one in said.mentions if mentions[0].at <= one.at <= mentions[-1].at]
    if "NUMBER" in kinds and (stray or len(among) > len(mentions)):
        raise Lacking("dice")
    if len(dice) > MAX_DICE:
        raise Lacking("absurd", Rule.BID_LIMIT)
    # "5 quinas counting 2 aces" and "4 quinas and an ace, so 5 quinas" must not be added up,
    # nor a list and its correction.
    faces = [mention.face for mention in mentions if (mention.bid or Bid(0, 0)).quantity > 1]
    end = mentions[-1].at + 2 if len(mentions) > 1 else 0
    between = {word.concept for word in said.words[mentions[0].at : end]}
    included = "sorry" in between or (cups and "count" in between)
    repeated = len(set(faces)) < len(faces) and not (cups and said.has("have"))
    two_hands = not cups and len(mentions) > 1 and len(dice) > 6
    if included or repeated or two_hands or any(mention.spelled for mention in mentions):
        raise Lacking("dice" if cups else "hand")
    return dice, None if dice else 0


def dice_counted(
    said: Sentence, mentions: list[Mention], standing: Bid | None, base: Reading
) -> tuple[Cup, int | None]:
    """As `dice_shown`, for dice that count towards a bid. A follow-up changes those of `base`."""
    if not mentions:
        if standing and base.standing and standing.face != base.standing.face and not base.listed:
            raise Lacking("dice")  # Only the other face was counted.
        return (), None
    shown, count = dice_shown(said, mentions, cups=True)
    _check_count(said, mentions)
    if all(mention.kind == "BID" for mention in mentions):
        # In "¿y con 2 ases?" the other faces stay as they were.
        found = (base.standing.face,) * (base.count or 0) if base.standing else ()
        faces = {mention.face for mention in mentions}
        shown = (*(die for die in base.shown or found if die not in faces), *shown)
    return shown, None if shown else count


def _check_count(said: Sentence, mentions: list[Mention]) -> None:
    """Refuse "yo 2 y él 3" (faces, or counts?), "sobraron 2", "no había 4", "3 quinas y ases",
    "una quina cada uno"."""
    kinds = {mention.kind for mention in mentions}
    lone = len(mentions) > 1 and all(m.kind == "NUMBER" and len(m.dice) == 1 for m in mentions)
    before, after = said.around(mentions[0], 3)[0], said.around(mentions[-1], 2)[1]
    around = {*before[-1:], *takewhile("mark".__ne__, after)}
    relative = around & {"more", "less", "least", "beyond"}
    partial = "without" in around and kinds <= {"NUMBER", "BID" * ("count" in around)}
    denied = "not" in takewhile("mark".__ne__, before[::-1]) and mentions[0].number
    mixed = kinds & {"ACE", "FACE"} and (kinds & {"BID", "NUMBER"} or len(mentions) == 1)
    if lone or relative or partial or denied or mixed or said.has("each", "half", "pair", "trio"):
        raise Lacking("dice")


def check_none_left_out(
    said: Sentence, seen: list[Mention], aside: list[Mention], bid: Bid | None
) -> None:
    """Refuse to pass over what may be more dice: "yo 1 3 5 y ella 1, 2", "apareció otro as"."""
    for one in aside if seen else ():
        before, after = said.around(one, 2)
        if one.article or after[:1] in (["die"], ["player"], ["cup"]) or not one.dice:
            continue
        if one.kind == "ACE":
            left_out = bool({"there", "have", "and"} & {*before})
        elif one.kind == "BID":
            left_out = one.at > seen[0].at and one.bid != bid
        else:
            listed = any(other.kind in ("CUP", "TWO") for other in seen)
            near = one.at <= seen[-1].at + 2 * (before[-1:] == ["and"])
            left_out = set(one.dice) <= set(FACES) and (near or listed) and one.kind != "FACE"
        if left_out:
            raise Lacking("dice")
