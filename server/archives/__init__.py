"""Whole campaigns in and out: imports, forks, backups and restores."""
