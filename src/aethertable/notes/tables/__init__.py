"""Random tables, as people write and paste them.

`markup` gives a text's lines, and `reading` cuts them into sections. In each, `cells` and `grids`
read what is laid out in columns, and `numbered` and `lists` read the lines between. They give
listings, which say which lines they have used. `fitting` then finds each listing's dice, and what
is wrong with it.
"""
