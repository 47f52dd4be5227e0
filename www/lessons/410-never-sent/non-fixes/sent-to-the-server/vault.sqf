doorCode = call drawCode;
publicVariableServer "doorCode";
