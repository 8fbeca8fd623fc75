"""`dudo doctor`: every check in turn, each told as soon as it is known."""

from telegram import Bot

from telegram_bot import envfile
from telegram_bot.config import Config, load_config, misnamed_env_file
from telegram_bot.errors import BadSetting, HostError
from telegram_bot.hosting import check_machine
from telegram_bot.hosting.check_telegram import check_telegram
from telegram_bot.hosting.findings import Finding, fault
from telegram_bot.hosting.reaching import NotReached, Rejected, reach
from telegram_bot.hosting.samples import send_samples
from telegram_bot.hosting.terminal import Terminal, show

COLOURS = {"ok": "green", "advice": "yellow", "fault": "red"}
MACHINE_CHECKS = (
    check_machine.check_settings,
    check_machine.check_database,
    check_machine.check_disk,
    check_machine.check_backups,
)
MAX_USER = 2**52


class Doctor:
    def __init__(self, lang: str) -> None:
        self._terminal = Terminal(lang, "hosting_doctor")
        self._faults = 0

    async def examine(self, send: bool, to: int | None) -> bool:
        """Whether there is nothing to mend."""
        try:
            config = load_config()
        except HostError as error:
            # Any other check might look at a server or a file that the host did not mean.
            name = error.name if isinstance(error, BadSetting) else None
            where = envfile.location().absolute()
            self._report(fault("setting_bad", name=name, cause=str(error), path=where))
        else:
            self._terminal.heading("machine_heading")
            for check in MACHINE_CHECKS:
                for finding in check(config):
                    self._report(finding)
            self._terminal.heading("telegram_heading")
            await self._telegram(config, send, to)
        self._terminal.heading("verdict", faults=self._faults)
        return not self._faults

    async def _telegram(self, config: Config, send: bool, to: int | None) -> None:
        if not config.token:
            path = envfile.location().absolute()
            self._report(fault("no_token", path=path, misnamed=misnamed_env_file()))
            return
        try:
            async with reach(config) as bot:
                async for finding in check_telegram(bot, config):
                    self._report(finding)
                if send:
                    await self._send(bot, config, to)
        except Rejected:
            self._report(fault("token_rejected"))
        except NotReached as error:
            own = config.api_url != Config.api_url
            self._report(fault("not_reached", cause=str(error), own_server=own))

    async def _send(self, bot: Bot, config: Config, to: int | None) -> None:
        self._terminal.heading("samples_heading")
        if not (user := to or self._who(bot)):
            self._report(fault("nobody"))
            return
        async for finding in send_samples(bot, config, self._terminal.lang, user):
            self._report(finding)
        self._terminal.tell("look_at_them", user=user)

    def _who(self, bot: Bot) -> int | None:
        """Only the running bot may fetch updates, so it is the one that tells the host their id."""
        self._terminal.tell("who_are_you", username=bot.username)
        while answer := self._terminal.ask("your_number"):
            if answer.isascii() and answer.isdigit() and 0 < int(answer) < MAX_USER:
                return int(answer)
            self._terminal.tell("not_a_number")
        return None

    def _report(self, finding: Finding) -> None:
        self._faults += finding.level == "fault"
        labels = {level: self._terminal.words("label", level=level) for level in COLOURS}
        label = labels[finding.level].ljust(2 + max(map(len, labels.values())))
        show(self._terminal.words(finding.key, **finding.values), label, COLOURS[finding.level])
