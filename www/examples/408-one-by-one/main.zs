combodata script Torch {
    void run() { printf("Torch at %d\n", this->Pos); }
}

npc script Walker {
    void run() {
        npc first = Screen->LoadNPC(1);
        npc second = Screen->LoadNPC(2);
        this->X = 32;
        repeat (100) {
            this->X += 1;
            printf("Enemies at %d and %d\n", first->X, second->X);
            Waitframe();
        }
    }
}
