int seenX;

itemdata script Ring {
    void run() {
        while (true) {
            seenX = Hero->X;
            Waitdraw();
            printf("Off by %d\n", Abs(Hero->X - seenX));
            Waitframe();
        }
    }
}
