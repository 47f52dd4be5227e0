sleep 1;
[] remoteExec ["warn", -2];
