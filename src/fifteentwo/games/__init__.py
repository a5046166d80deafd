"""A hosted game: its state, commands, log entries and views. Pure, with no SQL, I/O, clock or asyncio."""
