"""Texts as points, and the themes that they fall into."""
