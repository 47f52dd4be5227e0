global script Active {
    void run() {
        eweapon fire = Screen->LoadEWeapon(1);
        lweapon arrow = Screen->LoadLWeapon(1);
        fire->Dir = DIR_RIGHT;
        arrow->Dir = DIR_RIGHT;
        fire->Step = 100; // one pixel a frame
        arrow->Step = 100;
        repeat (30) {
            printf("Global: %d and %d\n", fire->X, arrow->X);
            Waitframe();
        }
        fire->Step = 0;
        arrow->Step = 0;
    }
}

eweapon script Fireball {
    void run() {
        repeat (30) {
            printf("Fireball: %d\n", this->X);
            Waitframe();
        }
    }
}

lweapon script Arrow {
    void run() {
        repeat (30) {
            printf("Arrow: %d\n", this->X);
            Waitframe();
        }
    }
}
