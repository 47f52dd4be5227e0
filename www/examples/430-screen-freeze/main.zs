int ffcRuns;
int enemyRuns;

ffc script Platform {
    void run() {
        while (true) {
            ffcRuns++;
            Waitframe();
        }
    }
}

npc script Enemy {
    void run() {
        while (true) {
            enemyRuns++;
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        while (true) {
            Waitframes(10);
            printf("FFC %d, enemy %d\n", ffcRuns, enemyRuns);
        }
    }
}
