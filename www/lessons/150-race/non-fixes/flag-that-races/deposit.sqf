waitUntil { !(missionNamespace getVariable ["busy", false]) };
busy = true;
funds = funds + (_this call appraise);
busy = false;
