"""What a command would do, worked out without writing it or touching anyone's dice."""
