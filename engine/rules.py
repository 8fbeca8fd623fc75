"""Rule ids and house rules."""

from enum import StrEnum

from msgspec import Struct

START_DICE = 5
FEWEST_START_DICE = 2
MIN_PLAYERS = 2
MAX_PLAYERS = 12
SICILIANA_DICE = 2
SICILIANA_PLAYERS = 3


class Rule(StrEnum):
    """The stable id that a ruling or refusal cites."""

    START_DICE = "start.dice"
    START_ROLL = "start.roll"
    MONTADO = "montado"
    FACES = "faces"
    TURN = "turn"
    NEXT_START = "next.start"
    OUT = "out"
    TRAMPA = "trampa"
    TABLE_TALK = "table.talk"
    ACES_WILD = "aces.wild"
    BID_FIRST = "bid.first"
    ACES_OPEN = "aces.open"
    BID_RAISE = "bid.raise"
    ACES_HALVE = "aces.halve"
    ACES_DOUBLE = "aces.double"
    BID_LIMIT = "bid.limit"
    DUDO = "dudo"
    CALZO = "calzo"
    PASO_HAND = "paso.hand"
    PASO_BLUFF = "paso.bluff"
    PASO_ONCE = "paso.once"
    PASO_REPLY = "paso.reply"
    PASO_DUDO = "paso.dudo"
    OBLIGAR_WHEN = "obligar.when"
    OBLIGAR_ABIERTO = "obligar.abierto"
    OBLIGAR_CERRADO = "obligar.cerrado"
    OBLIGAR_FACE = "obligar.face"
    OBLIGAR_CALLS = "obligar.calls"


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """What a table may change. The defaults are the `oficial` preset."""

    open_with_aces: bool = True
    lower_face: bool = True
    exact_conversion: bool = False
    obligar_wild_aces: bool = True
    obligar_once: bool = False
    paso_needs_five: bool = False
    calzo_needs_half: bool = False
    max_dice: int | None = None
    montado: bool = True
    start_dice: int = START_DICE
    siciliana: bool = False

    def __post_init__(self) -> None:
        if type(self.start_dice) is not int or not (
            FEWEST_START_DICE <= self.start_dice <= START_DICE
        ):
            raise ValueError(f'"start_dice" is a number from {FEWEST_START_DICE} to {START_DICE}')

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules are, if any."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    def changed(self, rule: Rule | None = None) -> tuple[str, ...]:
        """The keys that differ from `oficial`; with `rule`, only those that bear on it."""
        return tuple(
            key
            for key, cited in CITED_AS.items()
            if getattr(self, key) != getattr(OFICIAL, key) and (rule is None or rule in cited)
        )


OFICIAL = HouseRules()
TRADICIONAL = HouseRules(
    open_with_aces=False,
    obligar_wild_aces=False,
    obligar_once=True,
    paso_needs_five=True,
    calzo_needs_half=True,
    max_dice=START_DICE,
)
PRESETS = {"oficial": OFICIAL, "tradicional": TRADICIONAL}

CITED_AS: dict[str, tuple[Rule, ...]] = {
    "open_with_aces": (Rule.ACES_OPEN,),
    "lower_face": (Rule.BID_RAISE,),
    "exact_conversion": (Rule.ACES_HALVE, Rule.ACES_DOUBLE),
    "obligar_wild_aces": (Rule.OBLIGAR_CALLS,),
    "obligar_once": (Rule.OBLIGAR_WHEN,),
    "paso_needs_five": (Rule.PASO_HAND,),
    "calzo_needs_half": (Rule.CALZO,),
    "max_dice": (Rule.CALZO,),
    "montado": (Rule.MONTADO,),
    "start_dice": (Rule.START_DICE,),
    "siciliana": (Rule.DUDO,),
}
