// The charge has just been armed.
sleep 0.1;
call detonate;
