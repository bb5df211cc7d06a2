"""The commands that work on a server, through its API alone. They import httpx only when they run."""
