"""Mail, chat and posts: who sent each message, and which of its words are his own."""
