alarm = true;
