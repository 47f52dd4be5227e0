global script Active {
    void run() {
        while (true) {
            Waitdraw();
            drawShield(Hero->X, 80);
            Waitframe();
        }
    }
}
