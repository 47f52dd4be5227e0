// With `sleep` in place of `uiSleep`, the screen stays up for 20 s.
uiSleep 1;
systemChat format ["Prepared at time %1", time];
