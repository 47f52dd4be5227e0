doorCode = call drawCode;
onEachFrame { publicVariable "doorCode" };
