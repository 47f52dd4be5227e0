signal = 0;
private _trigger = createTrigger ["EmptyDetector", [1000, 1000]];
_trigger setTriggerActivation ["NONE", "PRESENT", true];
_trigger setTriggerStatements ["signal > 0", "systemChat format ['The trigger saw signal %1', signal]", ""];

// Each signal lasts for a fifth of a second.
{
    sleep 0.6;
    signal = _x;
    systemChat format ["Signal %1 is up", _x];
    sleep 0.2;
    signal = 0;
} forEach [1, 2];
deleteVehicle _trigger;
