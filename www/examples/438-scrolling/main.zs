int globalRuns;
int ffcRuns;

ffc script Platform {
    void run() {
        while (true) {
            ffcRuns++;
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        Hero->X = 228; // near the edge
        while (true) {
            if (++globalRuns % 10 == 0)
                printf("Global %d, FFC %d\n", globalRuns, ffcRuns);
            Waitframe();
        }
    }
}
