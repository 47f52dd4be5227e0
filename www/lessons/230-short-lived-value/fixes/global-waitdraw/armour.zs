global script Active {
    void run() {
        while (true) {
            Waitdraw();
            if (Hero->HitBy[HIT_BY_NPC] != 0) spark();
            Waitframe();
        }
    }
}
