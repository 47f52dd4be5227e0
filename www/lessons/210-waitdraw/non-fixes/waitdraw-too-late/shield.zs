global script Active {
    void run() {
        while (true) {
            drawShield(Hero->X, Hero->Y);
            Waitdraw();
            Waitframe();
        }
    }
}
