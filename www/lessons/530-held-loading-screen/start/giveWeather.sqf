// Given.
systemChat "Rain is on its way";
