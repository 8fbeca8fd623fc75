"""Questions that ask for one of the rules' own numbers, so that the answer can open with it."""

from engine import ACE, FACES, MAX_PLAYERS, MIN_PLAYERS, START_DICE, Bid, Rule, minimum
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_FIGURES = (
    (
        Rule.START_DICE,
        "howmany~PEOPLE|what_players|PEOPLE_limit|limit_PEOPLE !howmany_die",
        "players",
    ),
    (Rule.START_DICE, "howmany_die !table", "start_dice"),
    (Rule.CALZO, "howmany_die|limit MAY|limit die !lose|wrong|must", "most_dice"),
    (Rule.PASO_ONCE, "howmany_(times|pass) !row", "pasos"),
    (Rule.OBLIGAR_WHEN, "howmany_times", "obligars"),
    (Rule.TRAMPA, "howmany_die|what_penalty|howmany_me?_lose", "one_die"),
    (Rule.DUDO, "howmany_die lose", "one_die"),
    (Rule.CALZO, "howmany_die lose|win", "one_die"),
)


def figure(reading: Reading, setting: Setting, rule: Rule) -> Finding:
    """`rule` as the answer, led by the number that the question asks for if there is one."""
    for about, asks, macro in _FIGURES:
        if about is rule and not reading.yes_or_no and reading.has(asks):
            values = {"fewest": MIN_PLAYERS, "most": MAX_PLAYERS, "start": START_DICE}
            return Finding(rule, None, setting.say(macro, r=setting.rules, k=values))
    return Finding(rule)


def decide_face(reading: Reading, setting: Setting) -> Finding | None:
    """What a face is called, which number a name is, and whether the two go together."""
    if reading.has("^BID_(name|say|equal)?_BID_$") and reading.terms[0].word == "x":
        written, spoken = reading.bids
        working = setting.say("notation", bid=written)
        return Finding(Rule.FACES, verdict(reading, written == spoken, "BID name equal"), working)
    known = "ace face BID NUMBER name number suit equal what how howmany"
    if not reading.within(known) or reading.has(
        "MAY|must|bid|standing|have|there|player|after|left|turn"
    ):
        return None
    named = [term.face for term in reading.terms if term.face and term.quantity in (None, 1)]
    numbers = [term.number for term in reading.terms if term.number is not None]
    if len(named) + len(numbers) != len(reading.find("[FACEISH|NUMBER]")) or reading.has(
        "NUMBER_die"
    ):
        return None
    faces = named + numbers
    if not faces or len(faces) > 2 or not set(faces) <= set(FACES):
        return None
    if len(faces) == 2 and reading.yes_or_no and named:
        # "Is an ace a five?" may be asking whether it is wild.
        if named[0] == ACE and len(named) == 2 and not reading.has("name"):
            return None
        said = verdict(reading, faces[0] == faces[1], known)
        return Finding(Rule.FACES, said, setting.say("face", face=faces[0]))
    if (
        len(faces) == 1
        and not reading.yes_or_no
        and (not reading.has("ACEISH") or reading.has("name|number"))
    ):
        return Finding(Rule.FACES, None, setting.say("face", face=faces[0]))
    return None


def decide_rank(reading: Reading, setting: Setting) -> Finding | None:
    """Whether one face outranks another. Aces rank by their own rules."""
    above = reading.has("face_(beat|high|more|valid_more|win)_(to|from|over)?_face")
    if not above and not reading.has("face_(low|less|valid_less)_(to|from)?_face"):
        return None
    faces = [term.face for term in reading.terms if term.face]
    if len(faces) != 2:
        return None
    high, low = faces if above else reversed(faces)
    outranks = minimum(Bid(1, low), high)[0] == 1
    said = verdict(reading, outranks, "face suit beat high more win low less over")
    return Finding(Rule.BID_RAISE, said)
