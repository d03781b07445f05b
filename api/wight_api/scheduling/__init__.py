"""An API process serves all its clients on one thread. These modules keep one from holding up the others."""
