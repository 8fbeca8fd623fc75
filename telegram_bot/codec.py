"""Values as the JSON text that the database holds."""

import msgspec

# Rendered text is `Markup`, a subclass of `str` that msgspec does not take as one.
_ENCODER = msgspec.json.Encoder(enc_hook=str.__str__)


def encode(value: object) -> str:
    return _ENCODER.encode(value).decode()
