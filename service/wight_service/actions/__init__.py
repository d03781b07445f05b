"""What the service can be asked to do, a file for each subject. Routes and tasks call these."""
