"""Benchmarks, run against the stand-in for Discord in tests/standin."""
