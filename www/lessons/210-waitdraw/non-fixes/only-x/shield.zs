global script Active {
    void run() {
        while (true) {
            Waitdraw();
            drawShield(Hero->X, 0);
            Waitframe();
        }
    }
}
