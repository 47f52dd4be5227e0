sleep 1;
[] remoteExec ["warn", [2, 3, 4]];
