"""Use cases and their Redis storage, shared by the API and the workers."""
