sleep 0.7;
call showLandingZone;
