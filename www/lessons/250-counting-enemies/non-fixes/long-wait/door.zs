ffc script Door {
    void run() {
        Waitframes(30);
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
