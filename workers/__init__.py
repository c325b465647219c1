"""RQ workers, and the clock that finds their work."""
