"""How sure a figure is: intervals at 95%, and tests of whether a difference is more than chance."""
