"""Experiments on ZSP+18: key compression for SIDH."""
