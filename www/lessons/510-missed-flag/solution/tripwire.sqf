alarm = true;
waitUntil { triggerActivated siren };
alarm = false;
