"""The archive: games that have left Redis for a folder or S3. docs/internals/storage.md has the steps."""
