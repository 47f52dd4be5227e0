// The charge has just been armed.
sleep 0.5;
call detonate;
