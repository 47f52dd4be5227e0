// Runs on the server.
doorCode = call drawCode;
