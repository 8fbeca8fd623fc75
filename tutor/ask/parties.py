"""Who is who in a question about a call: the one who bid or passed, the caller, or anyone else."""

from tutor.ask.reading import Reading

TARGET, CALLER, BYSTANDER = range(3)


def seat_of(reading: Reading, party: str) -> int | None:
    """The seat that a word for a person points at."""
    if party == "he" and not reading.has("me|doubted"):
        parts = {CALLER: "he_(say_)?(doubt|calzo)", TARGET: "he_(say_BID|bid|pass|lie)"}
        seats = [seat for seat, said in parts.items() if reading.has(said)]
        if seats:
            return seats[0] if len(seats) == 1 else None
    mine = _my_seat(reading)
    return {
        "me": mine,
        "he": TARGET + CALLER - mine,
        "bidder": TARGET,
        "passer": TARGET,
        "doubter": CALLER,
        "calzer": CALLER,
        "others": BYSTANDER,
        "all": BYSTANDER,
    }.get(party)


def subject(reading: Reading) -> int | None:
    """Who is said to lose or win."""
    before = reading.find("[PARTY]_(MAY|also|still|player|previous)*_EFFECT")
    after = reading.find(
        "EFFECT_(DIE|also)*_[PARTY]_(?!right|wrong|doubt|calzo|say|bid|pass|lie|have)"
    )
    if named := before or after:
        return seat_of(reading, reading.terms[named[0]].concept)
    if reading.strange:
        return None
    parties = {reading.terms[at].concept for at in reading.find("[PARTY]")}
    if len(parties) == 1 and parties != {"me"}:
        return seat_of(reading, parties.pop())
    return CALLER if not parties and not reading.has("doubted|PASS|bid") else None


def _my_seat(reading: Reading) -> int:
    if reading.has("me_say?_(doubt|calzo)_(?!me) !doubted|he_(doubt|calzo)"):
        return CALLER
    called = "doubted|he_say?_(doubt|calzo)|me_have?_(bid|pass|say_BID|lie|standing)|^if?_pass"
    return TARGET if reading.has(f"{called} !he_(say_BID|bid|pass)") else CALLER
