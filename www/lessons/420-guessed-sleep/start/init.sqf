// Given: the rest of the mission. This file runs on every machine.
if (isServer) then {
    // The goal also tries other values.
    sleep (missionNamespace getVariable ["planningTime", 0.4]);
    landingZone = "Hill 42";
    publicVariable "landingZone";
};

if (hasInterface) then {
    addMissionEventHandler ["EachFrame", {
        if (isNil "knownSince" && !isNil "landingZone") then { knownSince = time };
    }];
    showLandingZone = {
        isNil {
            systemChat format ["Land at %1", landingZone];
            if (time - (missionNamespace getVariable ["knownSince", time]) > 0.3) then {
                systemChat format ["Kept waiting for %1 s", time - knownSince];
            };
        };
    };
    execVM "briefing.sqf";
};
