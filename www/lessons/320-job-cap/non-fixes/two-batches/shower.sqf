for "_i" from 1 to 150 do {
    if (_i == 129) then { sleep 2.5 };
    call launch;
};
