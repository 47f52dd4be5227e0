generic script Tour {
    void run() {
        while (true) {
            for (int t = 0; t < SCR_NUM_TIMINGS; t++) {
                WaitTo(t);
                printf("Timing %d\n", t);
            }
        }
    }
}
