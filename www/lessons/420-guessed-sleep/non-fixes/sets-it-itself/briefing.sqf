landingZone = "Hill 42";
call showLandingZone;
