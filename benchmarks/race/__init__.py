"""ClassicUO plugins, timed from outside in the stand-in client. It runs on Linux."""
