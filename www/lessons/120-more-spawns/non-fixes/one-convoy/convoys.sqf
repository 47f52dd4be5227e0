1 call planRoute;
