int guardRuns;
int ghostRuns;

npc script Guard {
    void run() {
        while (true) {
            guardRuns++;
            Waitframe();
        }
    }
}

npc script Ghost {
    void run() {
        while (true) {
            ghostRuns++;
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        Waitframes(4);
        Screen->Message(1);
    }
}

// The message stops the Global script too, but not a generic one.
generic script Report {
    void run() {
        Waitframes(5);
        while (true) {
            Waitframes(10);
            printf("Guard %d, ghost %d\n", guardRuns, ghostRuns);
        }
    }
}
