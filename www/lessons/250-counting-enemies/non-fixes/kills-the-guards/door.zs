ffc script Door {
    void run() {
        Waitframes(4);
        for (int i = 1; i <= Screen->NumNPCs(); i++) Screen->LoadNPC(i)->HP = 0;
        while (Screen->NumNPCs() > 0) Waitframe();
        openDoor();
    }
}
