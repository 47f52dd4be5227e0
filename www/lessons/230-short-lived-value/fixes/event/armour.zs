generic script Armour {
    void run() {
        while (true) {
            if (WaitEvent() == GENSCR_EVENT_HERO_HIT_2) spark();
        }
    }
}
