isNil {
    if (isNil "landingZone") then {
        "landingZone" addPublicVariableEventHandler { call showLandingZone };
    } else {
        call showLandingZone;
    };
};
