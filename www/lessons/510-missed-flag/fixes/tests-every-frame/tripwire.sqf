siren setTriggerInterval 0;
alarm = true;
sleep 0.2;
alarm = false;
