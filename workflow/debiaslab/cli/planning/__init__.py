"""From a study to jobs. A job carries all that its step needs, so steps never read a study."""
