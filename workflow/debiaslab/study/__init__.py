"""What a study or table file may say, and where things are."""
