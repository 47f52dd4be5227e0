// Runs on each client.
waitUntil { !isNil "landingZone" };
call showLandingZone;
