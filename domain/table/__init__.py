"""What every campaign has, whatever its game: members, posts, deadlines and the referee."""
