"""Cameras, LED strips and buttons, each with a simulated twin."""
