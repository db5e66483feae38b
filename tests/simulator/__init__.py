"""A seeded simulation of a whole floor, checked against an independent model.

python -m tests.simulator --seed 1 --commands 20000
"""
