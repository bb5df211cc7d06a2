"""A machine's draft of an enrolment's words, and the operator's confirmation of it."""
