"""Splitting each record of format 2 into a table and its place.

It works on plain JSON, so that it stays true however the structs change later.
"""

import json
import time
from collections import defaultdict
from typing import Any

from sqlite_utils import Database

Json = dict[str, Any]


def convert(db: Database) -> None:
    now = time.time()
    for (table,) in db.execute("SELECT id FROM tables ORDER BY id").fetchall():
        select = "SELECT chat, topic, open, CAST(record AS BLOB) FROM tables WHERE id = ?"
        chat, topic, is_open, record = db.execute(select, (table,)).fetchone()
        try:
            old = json.loads(record)
            new, place, order = _table(old, now), _place(old), _order(db, old)
        except (ValueError, LookupError, TypeError, AttributeError):
            # Left as it is: the bot sets it aside, and tells the chat, when it looks at it.
            place = {"table": table, "kind": "board", "chat": chat, "topic": topic}
            db.execute("UPDATE tables SET due = 0, record = ? WHERE id = ?", (b"?" + record, table))
        else:
            # An open table is looked at at once, and gets the time that its new state calls for.
            update = "UPDATE tables SET record = ?, due = iif(open, 0, due) WHERE id = ?"
            db.execute(update, (json.dumps(new, ensure_ascii=False), table))
            if new["state"]["type"] == "UnshownTurn":
                # Its board may have been given up, in a chat where the bot could not write.
                job = json.dumps({"type": "Board", "table": table})
                db.execute(
                    "INSERT OR IGNORE INTO outbox VALUES (NULL, ?, 1, ?, ?, ?)",
                    (chat, now, f"board:{table}", job),
                )
            if last := old.get("rematch_of"):
                update = (
                    "UPDATE places SET record = json_set(record, '$.rematch', ?) WHERE table_id = ?"
                )
                db.execute(update, (table, last))
            for number, user in enumerate(order, 1):
                update = "UPDATE results SET rank = ? WHERE table_id = ? AND user = ?"
                db.execute(update, (number, table, user))
            if former := old.get("former_chat"):
                db.execute("INSERT OR REPLACE INTO upgrades VALUES (?, ?)", (former, chat))
        row = (table, place.get("chat"), topic, is_open, json.dumps(place, ensure_ascii=False))
        db.execute("INSERT INTO places VALUES (?, ?, ?, ?, ?)", row)
    _keep_reveals(db)
    _number_namesakes(db)


def _table(old: Json, now: float) -> Json:
    game, settings = old.get("state"), old["settings"]
    new = {
        "id": old["id"],
        "state": _state(old, now),
        "settings": settings,
        "opener": old["opener"],
        "seats": [{k: v for k, v in seat.items() if k != "lang"} for seat in old.get("seats", [])],
        "club": old["chat"] if old["chat"] < 0 else None,
        "solo": old["chat"] > 0,
        "game": game,
        "log_length": old.get("seq", 0),
        "turn_number": old.get("step", 0),
        "contested": game is not None and _contested(game["table"]),
        "seal": old.get("seal", ""),
        "ballot_number": old.get("vote", 0),
        "ballot_closes_at": old.get("vote_deadline"),
    }
    if old.get("end_votes") and new["state"]["type"] != "Over":
        new["motions"] = [{"aim": "end", "seats": old["end_votes"], "lapses_at": now + 3600}]
    return new


def _contested(public: Json) -> bool:
    return bool(public.get("round", 0) > 1 or min(public["dice"]) < 5)


def _state(old: Json, now: float) -> Json:
    status, deadline = old.get("status", "lobby"), old.get("deadline")
    if status == "lobby":
        return {"type": "Lobby", "closes_at": deadline or now}
    if status != "playing":
        how = "played_out" if status == "finished" else "cancelled"
        return {"type": "Over", "at": old.get("ended") or now, "how": how}
    seats, public = old["seats"], old["state"]["table"]
    present = [
        held and not seat.get("level") and seat.get("missed", 0) < 2
        for seat, held in zip(seats, public["dice"], strict=True)
    ]
    if not any(present):
        return {"type": "Paused", "since": now}
    if not present[public.get("turn", 0)]:
        return {"type": "ComputerTurn"}
    if old.get("paused") or not deadline:
        return {"type": "UnshownTurn", "since": now}
    return {"type": "Turn", "deadline": deadline}


def _place(old: Json) -> Json:
    chat, solo = old["chat"], old["chat"] > 0
    renamed = {"notes": "remarks", "noted": "remarks_shown", "news": "recent"}
    story: Json = {
        renamed.get(key, key): old[key] for key in (*renamed, "auto_plays", "ruling") if key in old
    }
    story["plays"] = len(old.get("state", {}).get("table", {}).get("plays", []))
    if refused := old.get("refused"):
        story["refusals"] = {refused["seat"]: [old["ruling"], refused]}
    place = {
        "table": old["id"],
        "kind": "solo" if solo else "board",
        "chat": None if solo else chat,
        "topic": old["topic"],
        "title": old["title"],
        "previous": old.get("rematch_of"),
        "story": story,
    }
    if old.get("status", "lobby") in ("lobby", "playing"):
        display = {"message": old.get("board"), "posts_asked": old.get("wanted", 1)}
        display["posts_made"] = old.get("posted", 0)
        if display["posts_asked"] == display["posts_made"]:
            display["prompted"] = old.get("step", 0)
        place["displays"] = {chat: display}
    return place


def _order(db: Database, old: Json) -> list[int | None]:
    """The users of a finished game as they were ranked: whoever left came last."""
    if old.get("status") != "finished":
        return []
    leaves = db.execute(
        "SELECT json_extract(action, '$.seat') FROM actions"
        " WHERE table_id = ? AND action LIKE '%\"Leave\"%'",
        (old["id"],),
    )
    left, public = {seat for (seat,) in leaves}, old["state"]["table"]
    alive = sorted(
        (s for s, held in enumerate(public["dice"]) if held), key=lambda s: -public["dice"][s]
    )
    order = sorted([*alive, *reversed(public.get("out", []))], key=left.__contains__)
    return [old["seats"][seat].get("user") for seat in order]


def _keep_reveals(db: Database) -> None:
    """A reveal or a result that is still queued now names its table, and so is never dropped."""
    data = "json_extract(job, '$.page.keyboard[0][0].data')"
    db.execute(
        f"UPDATE outbox SET job = json_set(job, '$.table', CAST(substr({data}, 3) AS INTEGER))"
        f" WHERE json_valid(job) AND json_extract(job, '$.type') = 'Send'"
        f" AND substr({data}, 1, 2) IN ('w:', 'r:')"
    )


def _number_namesakes(db: Database) -> None:
    taken: defaultdict[int, set[str]] = defaultdict(set)
    select = "SELECT chat, user, name FROM ratings ORDER BY games DESC, user"
    for chat, user, name in db.execute(select).fetchall():
        shown, number = name, 1
        while shown.casefold() in taken[chat]:
            number += 1
            shown = f"{name} {number}"
        taken[chat].add(shown.casefold())
        db.execute("UPDATE ratings SET name = ? WHERE chat = ? AND user = ?", (shown, chat, user))
