startLoadingScreen [""];
for "_i" from 1 to 12 do { _i call planRoute };
endLoadingScreen;
