if (!isServer) exitWith {};
_this call DEPOT_fnc_addSupplies;
_this remoteExec ["DEPOT_fnc_offerAction", 0, _this];
