private _options = [
    ["waves", 1],
    ["waveSize", 30],
    ["launchInterval", 0],
    ["flightTime", 1]
];
horde = ["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;

// Ten passes a second would launch all 30 in 3 s.
waitUntil { horde getVariable "hordeRemaining" == 0 };
systemChat format ["All launched after %1 s", round time];
