"""Looking at one game: its figures by round, its runs beside the best ones, and the `expert`'s advice and review."""

from wight.reviews.advice import advise
from wight.reviews.curve import review_svg
from wight.reviews.reviewing import review

__all__ = ["advise", "review", "review_svg"]
