"""Reading arXiv's changes, and finding the subscriptions that want each paper."""
