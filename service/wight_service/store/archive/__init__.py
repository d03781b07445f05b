"""The archive: games that have left Redis for a folder or S3. docs/storage.md explains why no step can lose one."""
