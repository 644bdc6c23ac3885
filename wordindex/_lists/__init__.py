"""Word lists: from a text of unknown layout to spelled words. `list_reader` is the way in.

`guessing` looks at a sample and makes a `Plan`. `reading` follows the plan and yields entries. `sieve` spells them.

A format that announces itself is an item of `formats.SIGNATURES`. Any other needs no code, as `--line-regex` reads it.
"""
