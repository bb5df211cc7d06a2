"""Long work. The jobs table is the truth, and a message only wakes a worker."""
