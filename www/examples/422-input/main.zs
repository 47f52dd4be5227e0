generic script Listener {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_COMBO_ANIM);
            bool early = Hero->InputA;

            WaitTo(SCR_TIMING_POST_POLL_INPUT);
            if (Hero->InputA && !early)
                printf("A is down, but was not a step ago\n");
            Waitframe();
        }
    }
}
