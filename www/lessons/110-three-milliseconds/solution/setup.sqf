startLoadingScreen [""];
for "_crate" from 1 to 30 do {
    _crate call stockCrate;
};
endLoadingScreen;
