// A second of work, in turns of 50 ms. Nothing else starts until it is done.
1000 call TS_fnc_work;
systemChat format ["Prepared at time %1", time];
