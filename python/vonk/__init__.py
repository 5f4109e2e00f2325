"""What Vonk runs in a job's own Python.

Every job imports this file first, perhaps with a Python as old as 3.8 and with no PySpark, so it imports nothing.
"""
