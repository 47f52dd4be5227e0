// Given: the rest of the mission.
convoyAt = 0;
addMissionEventHandler ["EachFrame", {
    convoyAt = time * (_thisArgs select 0);
}, [10 + random 10]];

dropCrate = {
    systemChat (if (abs (_this - convoyAt) <= 2) then {
        "Crate lands on the convoy"
    } else {
        format [
            "Crate misses: it lands at %1 m, and the convoy is at %2 m",
            round _this, round convoyAt
        ]
    });
};

execVM "airdrop.sqf";
