"""The check before training: what an enrolment would teach, and what is wrong with it."""
