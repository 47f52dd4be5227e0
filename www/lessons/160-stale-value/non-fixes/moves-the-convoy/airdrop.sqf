sleep 2;
convoyAt = 0;
0 call dropCrate;
