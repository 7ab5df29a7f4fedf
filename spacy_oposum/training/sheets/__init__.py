"""Sheets: one row a review, and a column an aspect or point, for a person to correct."""
