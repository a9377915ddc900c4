"""The speed and scale benchmarks. docs/performance.md gives their figures."""
