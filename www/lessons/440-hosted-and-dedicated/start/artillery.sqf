// Runs on the server.
sleep 1;
call warn;
