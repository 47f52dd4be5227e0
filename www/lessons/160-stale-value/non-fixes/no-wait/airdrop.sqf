convoyAt call dropCrate;
