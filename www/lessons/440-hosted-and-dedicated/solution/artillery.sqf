// Runs on the server.
sleep 1;
[] remoteExec ["warn", 0];
