"""Sending a notice: its text, its signature, the addresses that it may go to, and the threads that send it."""
