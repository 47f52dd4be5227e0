if (!isServer) exitWith {};
_this call DEPOT_fnc_addSupplies;
_this call DEPOT_fnc_offerAction;
