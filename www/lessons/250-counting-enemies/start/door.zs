ffc script Door {
    void run() {
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
