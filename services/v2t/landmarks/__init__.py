"""The landmarks that an operator marks on key frames of an enrolment."""
