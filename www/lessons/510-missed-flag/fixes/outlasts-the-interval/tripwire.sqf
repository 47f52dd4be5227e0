alarm = true;
sleep (triggerInterval siren + 0.3);
alarm = false;
