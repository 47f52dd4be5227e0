[{ convoyAt call dropCrate }, [], 2] call CBA_fnc_waitAndExecute;
