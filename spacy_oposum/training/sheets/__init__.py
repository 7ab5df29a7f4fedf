"""Sheets: one row a review, and a column an aspect, for a person to correct."""
