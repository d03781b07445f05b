"""Making the expert's weights from nothing. docs/expert.md describes the rounds."""
