ffc script Door {
    void run() {
        Waitframe();
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
