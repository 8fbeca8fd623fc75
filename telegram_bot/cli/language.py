"""The `--lang` option of the commands that talk with a host."""

import click

from tutor.text import LANGUAGES

language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language to speak; by default, the computer's.",
)
