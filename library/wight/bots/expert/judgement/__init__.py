"""The learned judgement of positions: sketches are played on in many worlds, and networks say what they are worth."""
