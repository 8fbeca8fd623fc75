from telegram_bot.cli import main

main(prog_name="dudo")
