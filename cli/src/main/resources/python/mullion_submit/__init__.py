"""Runs a classic PySpark script on the Spark Connect server of `mullion submit`."""
