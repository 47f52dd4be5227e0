for "_i" from 1 to 5 do {
    call stockCrate;
};
