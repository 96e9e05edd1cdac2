"""Rule 1.4: battles and assaults, fought thousands of times over with dice that are not the game's.

This follows rules 11 and 13.2 step by step, as `battlefield`, `melee` and `sieges` do for one
fight, and `benchmarks.plans` checks that they agree. Doctrines go by these results, so a change
that alters one needs a new edition.
"""
