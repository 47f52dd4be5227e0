// The charge has just been armed.
uiSleep 0.5;
call detonate;
