"""Every legal order, for tapping: first who, then all that he can do, then its variants.

These modules propose orders and label them. Whether one is legal is asked of the rules.
"""
