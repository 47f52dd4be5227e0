int globalRuns;
int genericRuns;

generic script Clock {
    void run() {
        while (true) {
            genericRuns++;
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        while (true) {
            if (++globalRuns % 10 == 0)
                printf("Global %d, generic %d\n", globalRuns, genericRuns);
            Waitframe();
        }
    }
}
