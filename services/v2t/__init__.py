"""Cases, footage, models and jobs: their tables and their files."""
