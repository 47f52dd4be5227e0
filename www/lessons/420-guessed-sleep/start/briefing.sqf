// Runs on each client.
sleep 0.5; // Give the server time to send it.
call showLandingZone;
