"""What every server process shares: settings, logs and metrics."""
