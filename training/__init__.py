"""Making the expert's weights from nothing. docs/internals/expert.md describes the rounds."""
