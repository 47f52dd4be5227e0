total = 0;
deposits = 0;

{
    _x spawn {
        scriptName _this;
        for "_i" from 1 to 10 do {
            private _before = total;
            4 call TS_fnc_work; // longer than one turn
            total = _before + 100;

            deposits = deposits + 1;
            systemChat format [
                "%1 × 100 paid in, total %2", deposits, total
            ];
        };
    };
} forEach ["Alpha", "Bravo"];
