"""Real servers on loopback: the web server, PostgreSQL and a stand-in for the tunnel."""
