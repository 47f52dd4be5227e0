// Given.
systemChat "The mission begins";
