[{ !isNil "landingZone" }, { call showLandingZone }] call CBA_fnc_waitUntilAndExecute;
