"""What every text must satisfy before Telegram, or a reader, sees it."""

import re
from xml.etree import ElementTree

from markupsafe import Markup

from tutor.text import POPUP_LIMIT, length, plain

TAGS = {"message", "b", "i", "code", "blockquote"}
_PLURALS = "ases|tontos|trenes|cuadras|quinas|sextas|dados|votos|aces|twos|threes|fours|fives|sixes"
_SINGULARS = "as|tonto|tren|cuadra|quina|sexta|dado|voto|ace|two|three|four|five|six|die"
_SLIP = re.compile(
    rf"\bNone\b|\bTrue\b(?![ :])|\{{|\}}|  | [.,:;]|\.\.|\n |\n{{3}}"
    rf"|(?<![\d,.])1 ({_PLURALS}|dice|votes)\b|\b(0|[2-9]|\d\d+) ({_SINGULARS})\b"
    r"|\bun (cuadra|quina|sexta)|\buna (as|tonto|tren)\b|\ba ace"
)


def assert_popup(text, limit=POPUP_LIMIT):
    assert type(text) is str
    assert 0 < length(text) <= limit, text
    assert text == text.strip()
    assert not _SLIP.search(text), text


def assert_message(text, limit):
    root = ElementTree.fromstring(f"<message>{Markup(text)}</message>")
    assert all(node.tag in TAGS and not node.attrib for node in root.iter()), text
    assert_popup(plain(text), limit)
