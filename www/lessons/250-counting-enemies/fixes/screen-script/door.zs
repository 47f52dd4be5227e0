screendata script Door {
    void run() {
        Waitframes(5);
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
