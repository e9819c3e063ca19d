"""What the user's acts do to the inputs. An edit is data, so it can wait, be resent and be undone."""
