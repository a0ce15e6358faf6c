"""This machine: its seats, its files and its terminal."""
