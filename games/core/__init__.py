"""What every game is built from. Nothing here imports Django or touches a clock or a disk."""
