"""Where a tournament, a planned game or a refereed one is shown. Fields are part of the format."""

from msgspec import Struct


class Notice(Struct, omit_defaults=True):
    """Its one live message in a chat."""

    topic: int = 0
    message: int | None = None
    posts_asked: int = 0
    posts_made: int = 0
    """It is posted anew while this is behind `posts_asked`, and otherwise edited."""
    rings: bool = False
    """Whether its next post makes a sound."""
    page: str = ""
    """Which of its keyboards is showing."""

    def post_anew(self, rings: bool = False) -> None:
        """At its next refresh."""
        self.posts_asked += 1
        self.rings = self.rings or rings
