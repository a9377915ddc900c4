"""Years of bad days for the real services, judged by a plain model of what should be posted.

    python -m tests.simulation --days 1000 --seed 1

The seed fixes what arXiv announces, what users do and which faults are laid. Which request meets a fault, and where
a crash lands, also depends on timing.
"""
