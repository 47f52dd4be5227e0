global script Active {
    void run() {
        while (true) {
            // The Hero has yet to move.
            int x = Hero->X;
            int y = Hero->Y;
            Screen->Rectangle(
                6, x, y, x + 15, y + 15, 1,
                1, 0, 0, 0, false, OP_OPAQUE
            );

            Waitdraw();
            Waitframe();
        }
    }
}
