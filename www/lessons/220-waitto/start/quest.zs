// Given: the rest of the quest.
generic script Referee {
    void run() {
        bool wasDown = false;
        for (int frame = 1; true; frame++) {
            // The last moment before the Hero acts on the buttons.
            WaitTo(SCR_TIMING_POST_OLD_ITEMDATA_SCRIPT);
            if (Hero->InputRight && !wasDown) printf("Right reaches the Hero in frame %d\n", frame);
            wasDown = Hero->InputRight;
            Waitframe();
        }
    }
}
