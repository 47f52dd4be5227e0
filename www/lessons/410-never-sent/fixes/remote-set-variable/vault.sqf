[missionNamespace, ["doorCode", call drawCode]] remoteExecCall ["setVariable", 0, true];
