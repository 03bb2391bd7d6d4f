"""Questions about published results. The command line and the API both call these."""
