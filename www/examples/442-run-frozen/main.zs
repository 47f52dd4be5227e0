int ffcRuns;

ffc script Platform {
    void run() {
        while (true) {
            ffcRuns++;
            Waitframe();
        }
    }
}

generic script Menu {
    void run() {
        repeat (20) {
            Screen->Rectangle(
                7, 64, 48, 191, 127, 1,
                1, 0, 0, 0, true, OP_TRANS
            );
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        int menu = Game->GetGenericScript("Menu");
        Waitframes(5);
        printf("Before the menu, FFC %d\n", ffcRuns);
        Game->LoadGenericData(menu)->RunFrozen();
        printf("After the menu, FFC %d\n", ffcRuns);
    }
}
