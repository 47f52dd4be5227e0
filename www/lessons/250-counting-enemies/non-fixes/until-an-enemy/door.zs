ffc script Door {
    void run() {
        until (Screen->NumNPCs() > 0) Waitframe();
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
