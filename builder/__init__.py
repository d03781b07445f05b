"""Compiles wight when it is built: the rules and bots with mypyc, and the search kernel from C. Never installed."""
