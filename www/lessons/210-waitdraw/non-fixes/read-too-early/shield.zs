global script Active {
    void run() {
        while (true) {
            int y = Hero->Y;
            Waitdraw();
            drawShield(Hero->X, y);
            Waitframe();
        }
    }
}
