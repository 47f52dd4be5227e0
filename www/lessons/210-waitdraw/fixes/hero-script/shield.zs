hero script Shield {
    void run() {
        while (true) {
            Waitdraw();
            drawShield(Hero->X, Hero->Y);
            Waitframe();
        }
    }
}
