"""Tournaments. Requests only change a tournament's record; three tasks do the rest.

`direct` draws games, counts results and chooses what starts next. `launch` creates the chosen
games, which live in their own shards. `count` reports a finished game back to `direct`.
"""
