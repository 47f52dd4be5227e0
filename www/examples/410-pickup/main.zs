bool hasKey;

itemdata script Key {
    void run() {
        hasKey = true;
        printf("Picked up\n");
    }
}

global script Active {
    void run() {
        while (true) {
            bool before = hasKey;
            Waitdraw();
            if (hasKey != before)
                printf("Global notices after Waitdraw\n");
            Waitframe();
        }
    }
}
