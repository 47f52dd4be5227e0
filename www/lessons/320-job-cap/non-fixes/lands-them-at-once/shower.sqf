for "_i" from 1 to 150 do {
    [call launch, false] call FF_horror_fnc_spawnFinish;
};
