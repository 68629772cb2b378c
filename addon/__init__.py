"""The application: verdicts, the proxy, pages, the log, the console, ICAP and the command line."""

import os

# Before NumPy loads. Its threads would make a fork unsafe, and count against a helper's memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
