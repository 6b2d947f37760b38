"""The Python side of the notebook, the page that plays, records and checks games under Pyodide.

The page keeps all the state and sends it with each call, so a worker can be ended at any time.
"""
