doorCode = call drawCode;
{ (owner _x) publicVariableClient "doorCode" } forEach allPlayers;
