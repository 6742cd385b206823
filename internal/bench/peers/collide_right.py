"""A right solution to collide, for the judge to be timed on."""

from math import atan, pi

print(int(pi / atan(1 / int(input())) - 1e-9))
