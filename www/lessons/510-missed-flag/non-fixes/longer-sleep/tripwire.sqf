alarm = true;
sleep 0.6;
alarm = false;
