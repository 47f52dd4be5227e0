while {true} do { call refreshMap };
