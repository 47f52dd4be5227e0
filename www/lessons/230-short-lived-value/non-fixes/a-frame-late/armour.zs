generic script Armour {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_GLOBAL_ACTIVE);
            if (Hero->HitBy[HIT_BY_NPC] != 0) spark();
            Waitframe();
        }
    }
}
