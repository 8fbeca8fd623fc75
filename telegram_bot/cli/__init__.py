"""The `dudo` command. Each subcommand is a module here, loaded only when it is used."""

from importlib import import_module

import click

COMMANDS = (
    *("setup", "run", "sandbox", "doctor", "backup", "restore"),
    *("judge", "ask", "advise", "arena", "verify"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        from telegram_bot.errors import HostError

        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="dudo-bot")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Chilean liar's dice for Telegram.

    With no command: `run` if TELEGRAM_BOT_TOKEN is set, otherwise `sandbox`.
    """
    if ctx.invoked_subcommand:
        return
    from telegram_bot.config import how_to_get_a_token, load_config

    name = "run" if load_config().token else "sandbox"
    if name == "sandbox":
        click.echo(f"No token is set, so this is the sandbox. {how_to_get_a_token()}")
    command = main.get_command(ctx, name)
    assert command is not None
    ctx.invoke(command)
