"""The program that runs Python functions for Vonk. `launch` starts it, and `serve` is its main loop."""
