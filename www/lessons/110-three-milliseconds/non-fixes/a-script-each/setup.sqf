for "_i" from 1 to 30 do {
    [] spawn stockCrate;
};
