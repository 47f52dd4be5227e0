publicVariable "doorCode";
doorCode = call drawCode;
