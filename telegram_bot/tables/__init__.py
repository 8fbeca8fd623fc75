"""A table's life, from its lobby to its rating. It knows nothing of Telegram or of wording.

`step.step` takes a `model.Table`, one of `commands` and the time, to the next table and its
`events`. `service.Tables` stores the result and tells whoever shows the table.
"""
