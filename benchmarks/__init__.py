"""Long runs: speed, balance and faults. docs/benchmarks.md has their figures."""
