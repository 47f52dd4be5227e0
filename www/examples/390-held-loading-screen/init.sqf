systemChat format ["init.sqf starts in frame %1", diag_frameNo];
