generic script Web {
    void run() {
        repeat (20) {
            WaitTo(SCR_TIMING_POST_OLD_ITEMDATA_SCRIPT);
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
