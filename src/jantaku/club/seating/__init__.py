"""Who sits where in a tournament. Players are numbered from 0, and each table lists its players from East."""
