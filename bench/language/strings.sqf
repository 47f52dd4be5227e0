// Formatting, splitting, joining and changing case.
private _letters = 0;
for "_serial" from 1 to 100000 do {
    private _fields = (format ["Marker:%1:%2", _serial % 12, _serial]) splitString ":";
    _letters = (_letters + count toLower (_fields joinString "/")) % 9001;
};
systemChat str _letters;
