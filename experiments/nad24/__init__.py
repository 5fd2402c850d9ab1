"""The tables of Nad24, and our SQIsign verifier beside its peers."""
