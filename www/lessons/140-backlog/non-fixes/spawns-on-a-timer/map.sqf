while {true} do {
    [] spawn refreshMap;
    sleep 0.22;
};
