"""What the service does, whoever asks: the API, a worker or an operator."""
