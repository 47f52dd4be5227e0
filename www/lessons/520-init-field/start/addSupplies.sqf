// Given. Its effect is global.
_this addMagazineCargoGlobal ["30Rnd_65x39_caseless_mag", 10];
systemChat "Supplies added";
