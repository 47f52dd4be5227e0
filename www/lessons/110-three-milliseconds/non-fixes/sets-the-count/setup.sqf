stocked = 29;
call stockCrate;
