// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "newGear") then { newGear = 1 };
convoyAt = 0;
addMissionEventHandler ["EachFrame", {
    // After 1.5 s its speed is multiplied by newGear.
    private _driven = (time min 1.5) + newGear * ((time - 1.5) max 0);
    convoyAt = _driven * (_thisArgs select 0);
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
