// Given: the rest of the mission. This file runs on every machine.
if (isServer) then {
    truck = createVehicle ["C_Van_01_transport_F", [1000, 1010, 0]];
    truck setFuel 0.1;
    publicVariable "truck";

    // The goal also tries other drivers.
    private _driver = allPlayers param [missionNamespace getVariable ["driverIndex", 0], objNull];
    if (!isNull _driver) then { [_driver, truck] remoteExec ["moveInDriver", _driver] };

    sleep 1;
    [truck] execVM "refuel.sqf";
    sleep 1;
    diag_log text format ["Tank: %1 of 100", round (100 * fuel truck)];
    if (!isNull _driver && driver truck != _driver) then { diag_log text "The driver was thrown out" };
};
