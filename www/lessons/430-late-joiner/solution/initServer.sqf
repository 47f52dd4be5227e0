"Take the bridge" remoteExec ["HQ_fnc_showOrders", 0, "orders"];
sleep 1;
"Hold the village" remoteExec ["HQ_fnc_showOrders", 0, "orders"];
