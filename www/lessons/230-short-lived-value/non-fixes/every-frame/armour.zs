generic script Armour {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_OLD_ITEMDATA_SCRIPT);
            spark();
            Waitframe();
        }
    }
}
