"""What other writers teach about style: a space to compare texts in, and how strangers score."""
