"""Redis and its Lua scripts. It keeps what it is given, and decides no policy."""
