sleep 1;
[] remoteExecCall ["warn", allPlayers];
