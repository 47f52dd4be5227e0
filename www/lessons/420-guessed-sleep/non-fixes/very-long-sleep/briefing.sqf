sleep 4;
call showLandingZone;
