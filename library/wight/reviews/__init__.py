"""Advice on a position, and the review of a whole game. Both rest on the judgement of the bot `expert`."""

from wight.reviews.advice import advise
from wight.reviews.curve import review_svg
from wight.reviews.reviewing import review

__all__ = ["advise", "review", "review_svg"]
