"""Whole tasks that join the parts, shared by the pages and the commands."""
