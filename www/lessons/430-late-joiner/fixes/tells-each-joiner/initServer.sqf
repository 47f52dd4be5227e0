orders = "Take the bridge";
addMissionEventHandler ["PlayerConnected", { orders remoteExec ["HQ_fnc_showOrders", _this select 4] }];
orders remoteExec ["HQ_fnc_showOrders", 0];
sleep 1;
orders = "Hold the village";
orders remoteExec ["HQ_fnc_showOrders", 0];
