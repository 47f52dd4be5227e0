ffc script Door {
    void run() {
        Waitframes(4);
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
