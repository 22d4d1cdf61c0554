"""What a file of comments holds, in numbers, words and sentences."""
