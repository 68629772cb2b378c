"""The parts of `bench/proxy.py` and `bench/icap.py`."""
