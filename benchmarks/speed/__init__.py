"""The speed and scale benchmarks. docs/development/performance.md gives their figures."""
