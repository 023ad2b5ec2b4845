"""The command `duplicates`: find the ids that seem to be one person.

Evidence is weighed in bits, as in Fellegi and Sunter's record linkage: the logarithm of how much likelier it is for one
person than for two. candidates.py chooses the pairs to compare, scoring.py weighs them, and matching.py takes the best
pairs first and goes on to their relatives.
"""
