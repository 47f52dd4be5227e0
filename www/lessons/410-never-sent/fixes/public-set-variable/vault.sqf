missionNamespace setVariable ["doorCode", call drawCode, true];
