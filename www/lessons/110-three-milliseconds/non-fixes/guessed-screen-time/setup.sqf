startLoadingScreen [""];
[] spawn { for "_i" from 1 to 30 do { call stockCrate } };
uiSleep 0.1;
endLoadingScreen;
