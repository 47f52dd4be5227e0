"Take the bridge" remoteExec ["HQ_fnc_showOrders", 0];
sleep 1;
"Hold the village" remoteExec ["HQ_fnc_showOrders", 0, true];
