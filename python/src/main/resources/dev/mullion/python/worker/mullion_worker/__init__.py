"""The process that runs PySpark's functions for the engine."""
