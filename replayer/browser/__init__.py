"""The Python side of the site's page that checks, records and plays games under Pyodide.

The page keeps all the state and sends it with each call, so a worker can be ended at any time.
"""
