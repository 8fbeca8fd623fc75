"""The baseline: python-telegram-bot with default settings answers a tap and edits a message."""

import os

from telegram.ext import Application, CallbackQueryHandler


async def tapped(update, _):
    query = update.callback_query
    await query.answer()
    await query.edit_message_text(query.id, reply_markup=query.message.reply_markup)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"])
    application = builder.base_url(os.environ["DUDO_API_URL"] + "/bot").build()
    application.add_handler(CallbackQueryHandler(tapped))
    application.run_polling()
