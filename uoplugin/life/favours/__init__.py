"""Parcels that players carry between towns."""
