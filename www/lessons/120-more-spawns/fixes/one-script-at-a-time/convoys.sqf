for "_i" from 1 to 12 do {
    private _route = _i spawn planRoute;
    waitUntil { scriptDone _route };
};
