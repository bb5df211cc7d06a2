"""The audit log: append-only, and chained by hashes. It holds ids and hashes, never footage or words."""
