bool isHit() { return Hero->HitBy[HIT_BY_NPC] != 0; }

generic script Watcher {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_GLOBAL_ACTIVE);
            if (isHit()) printf("Still there from last frame\n");

            WaitTo(SCR_TIMING_POST_OLD_ITEMDATA_SCRIPT);
            if (isHit()) printf("This is never printed\n");

            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            if (isHit()) printf("Hit in this frame\n");
        }
    }
}

npc script Charger {
    void run() {
        this->Damage = 2;
        this->X = Hero->X - 32;
        this->Y = Hero->Y;
        repeat (40) {
            this->X += 2;
            Waitframe();
        }
    }
}
