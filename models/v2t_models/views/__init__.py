"""Reading a face that the camera sees from another angle than the enrolment did."""
