generic script Armour {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            if (Hero->HitBy[HIT_BY_NPC] != 0) { spark(); Quit(); }
            Waitframe();
        }
    }
}
