"""The routes, by subject. They only translate between HTTP and the store."""
