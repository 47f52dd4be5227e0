sleep 1;
call warn;
[] remoteExec ["warn", 0];
