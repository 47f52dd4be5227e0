ffc script Door {
    void run() {
        for (int clear = 0; clear < 5; Waitframe()) clear = Screen->NumNPCs() > 0 ? 0 : clear + 1;
        openDoor();
    }
}
