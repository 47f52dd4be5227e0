// Building, filtering, mapping and summing lists.
private _checksum = 0;
for "_wave" from 1 to 200 do {
    private _ranges = [];
    for "_unit" from 1 to 1000 do { _ranges pushBack ((_unit * 53 + _wave) % 400) };
    private _near = _ranges select { _x < 250 };
    { _checksum = (_checksum + _x) % 7919 } forEach (_near apply { 250 - _x });
};
systemChat str _checksum;
