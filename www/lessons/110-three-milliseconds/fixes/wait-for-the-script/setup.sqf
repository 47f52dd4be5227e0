startLoadingScreen [""];
private _job = [] spawn { for "_i" from 1 to 30 do { call stockCrate } };
waitUntil { scriptDone _job };
endLoadingScreen;
