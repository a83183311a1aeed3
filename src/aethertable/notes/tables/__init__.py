"""Reads random tables, as people write and paste them. Start at `reader.read_tables`.

`markup` gives a text's lines, and `reader` cuts them into sections. In each section, `cells` and
`grids` read what is laid out in columns, and `numbered_lists` and `plain_lists` read the other
lines. Each gives listings, which record the lines that they used. `random_table` then fits dice to
each listing, and finds its faults.
"""
