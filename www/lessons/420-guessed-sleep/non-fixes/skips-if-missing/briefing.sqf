sleep 0.6;
if (!isNil "landingZone") then { call showLandingZone };
