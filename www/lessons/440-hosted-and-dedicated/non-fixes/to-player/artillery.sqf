sleep 1;
[] remoteExec ["warn", player];
